#pragma once

#include "run/scene.hpp"

namespace framelab::ships {

struct Options {
    std::size_t lesson = 0;
    std::vector<Hertz> lanes;
};

[[nodiscard]] Scene describe();
[[nodiscard]] std::unique_ptr<View> make_view(Renderer& renderer);

} // namespace framelab::ships
