// The transport is the row of buttons that pause, step and restart.
#pragma once

#include "window/actions.hpp"
#include "window/layout.hpp"

namespace framelab {

/// How the window keeps up.
struct Pace {
    const Pacer& pacer;
    double drawn = 0; ///< pictures a second; 0 while nothing plays
};

/// The row above the timeline: play, step, slow motion, recording, and where there is no panel, the cap.
void draw_transport(Actions& actions, const Layout& layout, const Pace& pace);

} // namespace framelab
