#pragma once

#include "window/actions.hpp"

// What lies over the picture. Rectangles are in pixels of the window.

namespace framelab {

/// Where a picture is shown: in the middle of the area, shrunk if it must be.
[[nodiscard]] Rect place_in(Rect area, Size picture);
/// Hands the mouse over `area`, where a picture of `size` is shown, to a page or the scene.
void take_pointer(Actions& actions, Rect area, Size size);
/// Messages, the progress of loading, and the list of keys.
void draw_notices(const Actions& actions, Rect area);

} // namespace framelab
