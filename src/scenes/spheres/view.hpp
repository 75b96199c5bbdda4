#pragma once

#include "scenes/spheres/simulation.hpp"
#include "scenes/view.hpp"

#include <memory>

namespace framelab::spheres {

[[nodiscard]] std::unique_ptr<View> make_view();
/// The stage with no blur: sRGB colour, and position in alpha.
void draw_stage(const Run& run, Renderer& renderer, const gl::Target& target);
void draw_overlay(const Run& run, Canvas& canvas);

} // namespace framelab::spheres
