#pragma once

#include "window/timeline/lane.hpp"

namespace framelab {

/// The whole of the log that a run plays, past and future; with two, one over the other.
void draw_log_lanes(Canvas& canvas, Box box, const Axis& seconds, const std::vector<const LogTimeline*>& traces);
/// What hovering says of a logged frame.
[[nodiscard]] std::string describe_frame(const LogTimeline& trace, Duration time);

} // namespace framelab
