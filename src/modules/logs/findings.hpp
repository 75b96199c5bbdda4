#pragma once

#include "modules/logs/presentation.hpp"
#include "modules/logs/statistics.hpp"

namespace framelab::logs {

/// Something that a player would have noticed. docs/logs.md gives the rule for each kind.
struct Finding {
    std::string kind{};
    std::string title{}; ///< a few words, for the chart and the verdict
    std::string text{};
    std::string advice{};
    std::size_t frame = 0; ///< where to look
    std::optional<std::size_t> count{};
    std::optional<Duration> period{};
    Duration harm{};           ///< roughly the time that was out of place, by which findings are ordered
    bool is_of_pacing = false; ///< so that a display setting may cure it
    Duration time{};
    std::uint32_t line = 0;
};

/// A log, and the measurements of it that findings go by.
struct Evidence {
    /// `refresh` is the screen's rate, where the user gave it.
    Evidence(FrameLog read, std::optional<Hertz> refresh);

    FrameLog log;
    LogStatistics statistics;
    LoggedFrame usual;
    Bound bound;
    std::vector<Phase> phases;
    std::vector<Gap> gaps;
    std::vector<Stutter> stutters;
    Presentation presentation;

    [[nodiscard]] const Stutter& worst_stutter() const;
};

/// The worst first.
[[nodiscard]] std::vector<Finding> find_faults(const Evidence& seen);
[[nodiscard]] const Finding* finding_of_kind(const std::vector<Finding>& findings, std::string_view kind);
/// A sentence to open a report.
[[nodiscard]] std::string verdict_on(const Evidence& seen, const std::vector<Finding>& findings);

} // namespace framelab::logs
