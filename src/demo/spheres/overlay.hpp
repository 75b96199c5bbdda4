// The labels, cards and marks that are drawn over the spheres.
#pragma once

#include "demo/spheres/simulation.hpp"
#include "engine/view/view.hpp"

namespace framelab::spheres {

[[nodiscard]] inline Camera camera_of(const Run& run) {
    return {run.settings().as<PictureOptions>().size, run.settings().as<Orbit>()};
}

void draw_overlay(const Run& run, Canvas& canvas, Occasion occasion);
/// A line up the picture through each sphere, which a tear breaks even where it misses the sphere itself.
void draw_plumb_lines(const Run& run, Canvas& canvas, Box rows);
/// The lens from the side.
void draw_diagram(const Run& run, Canvas& canvas, Box card);

} // namespace framelab::spheres
