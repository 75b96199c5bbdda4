#pragma once

#include "logs/frame_log.hpp"
#include "timing/stepper.hpp"

namespace framelab {

/// One slow frame, or several close together.
struct Stutter {
    Duration time{}; ///< when the first began
    std::uint32_t line = 0;
    int frames = 0;
    Duration longest{};
    std::size_t longest_frame = 0;
};

/// What reached the screen, generated frames included.
struct Displayed {
    Hertz rate{};
    Duration longest{};
    std::size_t never_shown = 0;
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
    std::optional<Displayed> displayed;

    [[nodiscard]] Duration p99() const { return percentiles[3]; }
};

[[nodiscard]] LogStatistics statistics_of(const FrameLog& log);
/// Where a time of each frame's is far over its recent mean. Frames that lack it are passed over.
[[nodiscard]] std::vector<Stutter> find_stutters(const FrameLog& log, Duration LoggedFrame::*time);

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

} // namespace framelab
