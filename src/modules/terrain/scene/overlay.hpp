// The figures and the map that are drawn over the terrain.
#pragma once

#include "engine/view/view.hpp"
#include "modules/terrain/scene/simulation.hpp"

namespace framelab::terrain {

void draw_overlay(const Run& run, const Selection& selection, Canvas& canvas);

} // namespace framelab::terrain
