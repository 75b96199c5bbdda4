#pragma once

#include "window/actions.hpp"

namespace framelab {

/// The presenter's row of buttons: previous, next, the list of stops, and the way out.
void draw_pager(Actions& actions, Rect place);
/// The same in the panel, where with no lecture it offers the tour.
void draw_pager_in_panel(Actions& actions);

} // namespace framelab
