#pragma once

#include "modules/logs/stutters.hpp"

namespace framelab::logs {

/// The refreshes of a screen with a fixed rate.
struct RefreshGrid {
    Hertz rate;
    Duration tolerance;

    /// Frame times stray further from the refreshes than display times do.
    [[nodiscard]] static RefreshGrid of(const FrameLog& log, Hertz rate);
    /// How many refreshes a gap lasted, if that is close to a whole number; else 0.
    [[nodiscard]] std::int64_t refreshes_in(Duration gap) const;
    [[nodiscard]] double share_on_it(std::span<const Gap> gaps) const;
};

/// How a log's frames reached the screen. What the log gives no evidence for is left unknown.
struct Presentation {
    /// `stated` is the screen's rate, where the user gave it.
    Presentation(const FrameLog& log, const std::vector<Gap>& gaps, const LoggedFrame& usual,
                 std::optional<Hertz> stated);

    std::string mode; ///< that of most frames
    std::optional<bool> vsync;
    std::optional<Hertz> refresh;
    std::optional<Duration> latency; ///< the mean, from the start of a frame's CPU work to the screen
    std::optional<RefreshGrid> grid; ///< if nearly all gaps are whole refreshes
    std::optional<Hertz> cap;        ///< a rate that the game is held at
    bool is_composed = false;
    bool may_tear = false;
};

} // namespace framelab::logs
