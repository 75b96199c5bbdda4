#pragma once

#include "modules/logs/diagnosis.hpp"

namespace framelab::logs {

/// Bounds that a log must keep, as for continuous integration.
struct Gates {
    std::optional<double> min_fps{};
    std::optional<double> max_p99_ms{};
    std::optional<double> max_frame_ms{};
    std::optional<double> max_stutters{};
    std::optional<double> max_worse_percent{};

    /// A sentence for each that `log` misses. Refuses a gate that the logs cannot answer.
    [[nodiscard]] std::vector<std::string> missed_by(const Diagnosis& log, const Diagnosis* baseline) const;
};

} // namespace framelab::logs
