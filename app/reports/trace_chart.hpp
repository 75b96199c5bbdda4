#pragma once

#include "render/renderer.hpp"
#include "reports/log_report.hpp"

namespace framelab {

/// The frame times of one log or two, their distribution, and what each policy makes of the last.
[[nodiscard]] Image draw_trace_chart(Renderer& renderer, Size size, std::vector<LogReport> reports);

} // namespace framelab
