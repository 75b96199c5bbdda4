#pragma once

#include "render/renderer.hpp"
#include "timing/statistics.hpp"

#include <array>

namespace framelab {

using PolicyOutcomes = std::array<PolicyOutcome, policy_names.size()>;

/// A log's frame times, with its stutters, above what each policy makes of them.
[[nodiscard]] Image draw_trace_chart(Renderer& renderer, Size size, const std::string& title, const FrameLog& log,
                                     const LogStatistics& statistics, const PolicyOutcomes& outcomes);

} // namespace framelab
