#pragma once

#include "demo/spheres/sphere.hpp"
#include "engine/view/view.hpp"

namespace framelab::spheres {

/// A line of the code that moves a sphere, and what its names stand for in this frame.
struct CodeLine {
    std::string code;
    std::string note{};
};

/// What the picture says of one sphere.
struct Caption {
    std::string name;
    std::string speed; ///< in this frame, or averaged over the last half second
    std::vector<CodeLine> code;
    std::string standing; ///< against where it should be
};

/// Red's, then blue's.
[[nodiscard]] std::array<Caption, 2> captions_of(const Run& run, bool averaged);
[[nodiscard]] Reading reading_of(const Run& run, bool averaged);
/// "200 ms: red +15, blue +60"
[[nodiscard]] std::string steps_of_frame(const Run& run);
/// How many of Phong's three terms light this frame.
[[nodiscard]] int light_terms(const Run& run);
/// Where both spheres should be at the moment when this frame is seen.
[[nodiscard]] Sphere on_time_when_seen(const Run& run);

} // namespace framelab::spheres
