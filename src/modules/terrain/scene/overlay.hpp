// The figures and the map that are drawn over the terrain.
#pragma once

#include "engine/view/view.hpp"
#include "modules/terrain/scene/simulation.hpp"

namespace framelab::terrain {

/// A colour for each level, from full detail to the coarsest.
constexpr std::array<Colour, 7> level_colours{
    {{0x5c86e0}, {0x45c2cc}, {0x62c46a}, {0xd4cc52}, {0xdd9345}, {0xd65a55}, {0xb068cf}}};

void draw_overlay(const Run& run, const Selection& selection, Canvas& canvas);

} // namespace framelab::terrain
