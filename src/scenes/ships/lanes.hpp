#pragma once

#include "render/canvas.hpp"
#include "scenes/ships/simulation.hpp"

namespace framelab::ships {

constexpr std::array<Colour, 2> version_colours{palette::naive, palette::correct};

/// With its nose at `nose`. The naive ship is a dart and the correct one has swept wings, so colour is not the only
/// cue.
void draw_ship(Canvas& canvas, Point nose, float size, std::size_t version);
/// Each lane's ships, and the whole of their paths: bright as far as they have come.
void draw_lanes(Canvas& canvas, Box area, const Ships& ships);
/// Each lane's rate and readings.
void label_lanes(Canvas& canvas, Box area, const Ships& ships);

} // namespace framelab::ships
