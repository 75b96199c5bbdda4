#pragma once

#include "scenes/layers/simulation.hpp"
#include "scenes/view.hpp"

#include <memory>

namespace framelab::layers {

[[nodiscard]] std::unique_ptr<View> make_view();
/// Draws one of the default layers, 0 the nearest, on a canvas that is 480 units tall.
void draw_artwork(Canvas& canvas, int layer);

} // namespace framelab::layers
