#pragma once

#include "timing/frame_log.hpp"
#include "timing/stepper.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>

namespace framelab {

/// The value that `share` of an ascending list lies at or under (the nearest rank).
template <typename T>
[[nodiscard]] T percentile(const std::vector<T>& ascending, double share) {
    const auto rank = static_cast<std::size_t>(std::ceil(share * static_cast<double>(ascending.size()) - 1e-9));
    return ascending[std::clamp<std::size_t>(rank, 1, ascending.size()) - 1];
}

template <typename T>
[[nodiscard]] T median(std::vector<T> values) {
    std::sort(values.begin(), values.end());
    return percentile(values, 0.5);
}

/// One slow frame, or several close together.
struct Stutter {
    Duration time{}; ///< when the first began
    std::uint32_t line = 0;
    int frames = 0;
    Duration longest{};
};

constexpr std::array<double, 5> reported_percentiles{50, 90, 95, 99, 99.9};

struct LogStatistics {
    Duration total{};
    Hertz mean{};
    std::array<Duration, reported_percentiles.size()> percentiles{};
    Duration longest{};
    // The "1% low", by the three definitions in use.
    Hertz low_percentile{};
    Hertz low_mean{};
    Hertz low_integral{};
    std::vector<Stutter> stutters;
};

[[nodiscard]] LogStatistics statistics_of(const FrameLog& log);

/// How a game that steps by one policy would have looked on a log's frames. docs/timing.md has the model.
struct PolicyOutcome {
    Duration mean_error{};
    Duration worst_error{};
    Duration lag{};
    Duration dropped{};
};

[[nodiscard]] PolicyOutcome replay(const FrameLog& log, const StepOptions& options);
/// The mean size of the log's own animation error, where it has that column.
[[nodiscard]] std::optional<Duration> own_animation_error(const FrameLog& log);

} // namespace framelab
