#pragma once

#include "scenes/terrain/simulation.hpp"
#include "scenes/view.hpp"

#include <memory>

namespace framelab::terrain {

[[nodiscard]] std::unique_ptr<View> make_view();
void draw_overlay(const Run& run, Canvas& canvas);

} // namespace framelab::terrain
