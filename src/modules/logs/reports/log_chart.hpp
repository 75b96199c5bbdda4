#pragma once

#include "engine/render/chart.hpp"
#include "modules/logs/diagnosis.hpp"

namespace framelab::logs {

/// Draws a series of a log, in ms, over seconds in which the log begins at `start`. It has a bar for each frame, or
/// where frames are narrower than a pixel, for the highest of each pixel, so that no stutter is lost in a long log.
void draw_log_series(const PlotArea& plot, const LogTimeline& log, const Peaks& series, Colour colour,
                     Duration start = {});
/// The frame times of one log, with its findings and its CPU and GPU times; or of two, one over the other.
void draw_log_chart(Canvas& canvas, Box area, const std::vector<NamedLog>& named);
/// The same as a picture that stands alone: under the verdicts, and over the findings and the spread of frame times.
[[nodiscard]] Image log_chart_picture(Renderer& renderer, Size size, const std::vector<NamedLog>& named);
/// The charts alone, for the width of a phone.
[[nodiscard]] Image narrow_chart_picture(Renderer& renderer, const std::vector<NamedLog>& named);

} // namespace framelab::logs
