#pragma once

#include "engine/render/chart.hpp"
#include "modules/logs/diagnosis.hpp"

namespace framelab::logs {

/// Draws a series of a log, in ms, over seconds in which the log begins at `start`. It has a bar for each frame, or
/// where frames are narrower than a pixel, for the highest of each pixel, so that no stutter is lost in a long log.
inline void draw_log_series(const PlotArea& plot, const LogTimeline& log, const Peaks& series, Colour colour,
                            Duration start = {}) {
    const Duration pixel = std::max(from_seconds(plot.pixel()), 1ns);
    const Duration end = std::min(from_seconds(plot.across.most) - start, log.length());
    for (Duration from = std::max(from_seconds(plot.across.least) - start, 0ns); from < end;) {
        const Duration to = std::max(log.starts[log.frame_at(from) + 1], from + pixel);
        plot.bar(in_seconds(start + from), in_seconds(start + to), 0, log.peak(series, from, to), colour);
        from = to;
    }
}

} // namespace framelab::logs
