// What the overlay draws at places on the track: frames, ticks, jumps, and where a sphere should be.
#pragma once

#include "demo/spheres/overlay.hpp"
#include "demo/spheres/sprites.hpp"

namespace framelab::spheres {

/// A mark on the ground for each of the last frames, as a strobe would leave: equal steps, or changing ones.
[[nodiscard]] std::vector<Sprite> frame_marks(const Spheres& spheres, const Camera& camera);
/// The frame marks, the arcs and the lost presses, which Compare shows too.
void draw_traces(const Run& run, Canvas& canvas);
/// The dashed outlines where the spheres should be, and blue's last two ticks. No label goes above `labels_from`.
void draw_guides(const Run& run, Canvas& canvas, float labels_from);
/// A line up the picture through each sphere, which a tear breaks even where it misses the sphere itself.
void draw_plumb_lines(const Run& run, Canvas& canvas, Box rows);

} // namespace framelab::spheres
