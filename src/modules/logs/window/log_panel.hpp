#pragma once

#include "window/actions.hpp"

namespace framelab {

/// What the panel shows while a frame log is open.
void draw_log_panel(Actions& actions, Settings& settings);
/// The buttons that open one.
void draw_log_offer(Actions& actions);

} // namespace framelab
