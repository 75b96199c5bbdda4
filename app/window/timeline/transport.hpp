// The transport is the row of buttons that pause, step and restart.
#pragma once

#include "window/actions.hpp"
#include "window/layout.hpp"

namespace framelab {

/// The row above the timeline: play, step, slow motion, recording, and where there is no panel, the cap.
/// `drawn` is pictures a second, or 0 while nothing plays.
void draw_transport(Actions& actions, const Layout& layout, const Pacer& pacer, double drawn);

} // namespace framelab
