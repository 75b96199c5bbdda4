// The marks, cards and labels that are drawn over the spheres.
#pragma once

#include "demo/spheres/simulation.hpp"
#include "engine/view/view.hpp"

namespace framelab::spheres {

[[nodiscard]] inline Camera camera_of(const Run& run) {
    return {run.settings().as<PictureOptions>().size, run.settings().as<Orbit>(),
            simulation_of<Spheres>(run).follower_x()};
}

/// Red's, then blue's, on the camera's stage.
[[nodiscard]] inline std::array<glm::vec3, 2> centres_of(const Spheres& spheres, const Camera& camera) {
    return {camera.on_stage(spheres.red().x, sphere_height + spheres.red().height, lanes[0]),
            camera.on_stage(spheres.blue().x, sphere_height + spheres.blue().height, lanes[1])};
}

void draw_overlay(const Run& run, Canvas& canvas, Occasion occasion);
/// The lens from the side.
void draw_diagram(const Run& run, Canvas& canvas, Box card);

} // namespace framelab::spheres
