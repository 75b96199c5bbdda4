#pragma once

#include "engine/render/canvas.hpp"

namespace framelab::layers {

/// Draws one of the default layers, 0 the nearest, on a canvas that is 480 units tall.
void draw_artwork(Canvas& canvas, int layer);

} // namespace framelab::layers
