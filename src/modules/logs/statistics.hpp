#pragma once

#include "engine/timing/stepper.hpp"
#include "modules/logs/frame_log.hpp"

namespace framelab::logs {

/// What reached the screen, generated frames included.
struct Displayed {
    Hertz rate{};
    Duration longest{};
    std::size_t never_shown = 0;
};

/// The rate of the slowest frames, by the three definitions in use.
struct Low {
    Hertz percentile{};
    Hertz mean{};
    Hertz integral{};
};

constexpr std::array<double, 5> reported_percentiles{50, 90, 95, 99, 99.9};

struct LogStatistics {
    Duration total{};
    Hertz mean{};
    std::array<Duration, reported_percentiles.size()> percentiles{};
    Duration longest{};
    Low one_percent;
    Low tenth_percent;
    std::optional<Displayed> displayed;

    [[nodiscard]] Duration p99() const { return percentiles[3]; }
    /// The longest gap on the screen, where the log says.
    [[nodiscard]] Duration longest_gap() const { return displayed ? displayed->longest : longest; }
};

[[nodiscard]] LogStatistics statistics_of(const FrameLog& log);

/// How a game that steps by one policy would have looked on a log's frames. docs/logs.md has the model.
struct PolicyOutcome {
    Duration mean_error{};
    Duration worst_error{};
    Duration lag{};
    Duration dropped{};
};

/// `see` is given each frame that has an animation error: how much further it moved than its time on screen called for.
PolicyOutcome replay(const FrameLog& log, const StepOptions& options,
                     const std::function<void(std::size_t frame, Duration error)>& see = {});
/// The mean size of the log's own animation error, where it has that column.
[[nodiscard]] std::optional<Duration> own_animation_error(const FrameLog& log);

} // namespace framelab::logs
