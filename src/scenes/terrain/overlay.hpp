#pragma once

#include "scenes/terrain/simulation.hpp"
#include "view/view.hpp"

namespace framelab::terrain {

void draw_overlay(const Run& run, const Selection& selection, Canvas& canvas);

} // namespace framelab::terrain
