#pragma once

#include "window/actions.hpp"
#include "window/layout.hpp"

namespace framelab {

/// The row above the timeline: play, step, slow motion, recording, and where there is no panel, the cap.
void draw_transport(Actions& actions, const Layout& layout);

} // namespace framelab
