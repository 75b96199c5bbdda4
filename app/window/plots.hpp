#pragma once

#include "window/workspace.hpp"

#include <deque>

namespace framelab {

/// The present value of each line of the scene's plot.
[[nodiscard]] std::vector<float> plotted_readings(const Run& run);
/// A bar for each picture, split into work, swap and sleep.
void draw_frame_plot(const std::deque<FrameRecord>& records);
void draw_reading_plot(const Plot& plot, const std::deque<FrameRecord>& records);

} // namespace framelab
