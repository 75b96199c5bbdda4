#pragma once

#include "engine/view/view.hpp"
#include "modules/code/ships/simulation.hpp"

namespace framelab::code::ships {

/// Red for the naive version until it is mended, and blue for the cure.
[[nodiscard]] Colour colour_of(const Showing& showing, std::size_t version);

/// With its nose at `nose`. The naive ship is a dart and the correct one has swept wings, so colour is not the only
/// cue.
void draw_ship(Canvas& canvas, Point nose, float size, std::size_t version, Colour colour);
/// Each lane's ships, and the whole of their paths: bright as far as they have come.
void draw_lanes(Canvas& canvas, Box area, const Ships& ships);
/// The lane that is furthest out, or how far an exercise has come.
[[nodiscard]] Reading reading_of(const Showing& showing);
/// Each lane's rate, readings and axes.
void label_lanes(Canvas& canvas, Box area, const Ships& ships);

} // namespace framelab::code::ships
