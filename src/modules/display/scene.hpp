// The settings of `display`, the scene about vsync and lag.
#pragma once

#include "engine/run/scene.hpp"

namespace framelab::display {

struct Options {
    double speed = 0;
};

[[nodiscard]] Scene describe();
[[nodiscard]] std::unique_ptr<View> make_view(Renderer& renderer);

} // namespace framelab::display
