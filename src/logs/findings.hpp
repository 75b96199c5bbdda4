#pragma once

#include "logs/causes.hpp"

namespace framelab {

/// Something that a player would have noticed. docs/logs.md gives the rule for each kind.
struct Finding {
    std::string kind{};
    std::string text{};
    std::string advice{};
    Duration time{}; ///< where to look
    std::uint32_t line = 0;
    std::optional<std::size_t> count{};
    std::optional<Duration> period{};
    Duration harm{}; ///< roughly the time that was out of place, by which findings are ordered
};

/// The worst first. `refresh` is the screen's rate, where the user gave it.
[[nodiscard]] std::vector<Finding> find_faults(const FrameLog& log, const LogStatistics& statistics,
                                               const Causes& causes, std::optional<Hertz> refresh);
/// A sentence or two to open a report.
[[nodiscard]] std::string verdict_on(const FrameLog& log, const LogStatistics& statistics, Bound bound,
                                     const std::vector<Finding>& findings);

} // namespace framelab
