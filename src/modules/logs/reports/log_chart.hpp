#pragma once

#include "engine/render/canvas.hpp"
#include "modules/logs/diagnosis.hpp"

namespace framelab::logs {

/// The frame times of one log, with its findings and its CPU and GPU times; or of two, one over the other.
void draw_log_chart(Canvas& canvas, Box area, const std::vector<NamedLog>& named);
/// The same as a picture that stands alone: under the verdicts, and over the findings and the spread of frame times.
[[nodiscard]] Image log_chart_picture(Renderer& renderer, Size size, const std::vector<NamedLog>& named);
/// The charts alone, for the width of a phone.
[[nodiscard]] Image narrow_chart_picture(Renderer& renderer, const std::vector<NamedLog>& named);

} // namespace framelab::logs
