#pragma once

#include "engine/view/lane.hpp"
#include "modules/logs/diagnosis.hpp"

namespace framelab::logs {

/// The whole of the log that a run plays, past and future; with two, one over the other.
void draw_log_lanes(Canvas& canvas, Box box, const Axis& seconds, const LogTimeline* first, const LogTimeline* last);

} // namespace framelab::logs
