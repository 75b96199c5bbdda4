#pragma once

#include "run/view.hpp"
#include "scenes/terrain/simulation.hpp"

namespace framelab::terrain {

void draw_overlay(const Run& run, Canvas& canvas);

} // namespace framelab::terrain
