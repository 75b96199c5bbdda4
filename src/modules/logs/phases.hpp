// A log's gaps, and its phases: the stretches in which its rate stays about the same.
#pragma once

#include "modules/logs/frame_log.hpp"

#include <algorithm>
#include <span>

namespace framelab::logs {

/// How long the screen stood still before a frame that it showed. Where a log does not say, it is the frame's time.
struct Gap {
    Duration length{};
    std::uint32_t frame = 0;
    std::uint32_t first_frame = 0; ///< the one after the last that was shown
    bool is_stutter = false;
};

struct Phase {
    std::size_t first = 0; ///< frame
    std::size_t end = 0;
    Duration time{};
    Duration length{};
    Duration pace{}; ///< its mean frame time, without what stutters add

    [[nodiscard]] Hertz mean_rate() const { return {static_cast<double>(end - first) / in_seconds(length)}; }
    [[nodiscard]] std::span<const LoggedFrame> frames_in(const FrameLog& log) const {
        return std::span(log.frames).subspan(first, end - first);
    }
    [[nodiscard]] std::span<const Gap> gaps_among(std::span<const Gap> all) const {
        return {std::ranges::lower_bound(all, first, {}, &Gap::frame),
                std::ranges::lower_bound(all, end, {}, &Gap::frame)};
    }
};

[[nodiscard]] std::vector<Gap> gaps_of(const FrameLog& log);
[[nodiscard]] Duration median_length(std::span<const Gap> gaps);
/// There is at least one, and together they hold every frame.
[[nodiscard]] std::vector<Phase> phases_of(const FrameLog& log);

} // namespace framelab::logs
