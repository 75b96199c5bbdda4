#pragma once

#include "window/actions.hpp"

namespace framelab {

/// What the panel shows in place of the cap, while a frame log sets the frames.
void draw_log_panel(Actions& actions, Settings& settings);

} // namespace framelab
