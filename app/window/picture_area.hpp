#pragma once

#include "window/workspace.hpp"

namespace framelab {

/// Where a picture is shown: in the middle of the area, shrunk if it must be.
[[nodiscard]] Rect place_in(Rect area, Size picture);
/// Hands the mouse over `area` to the stage. Rectangles are in pixels; `place` is where a picture of `size` is shown.
void take_pointer(Workspace& workspace, Rect area, Rect place, Size size);
/// Messages, the progress of loading, and the list of keys.
void draw_notices(Workspace& workspace, Rect area);

} // namespace framelab
