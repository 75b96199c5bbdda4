#include "scenes/view.hpp"

#include <fmt/format.h>

namespace framelab {

std::string clock_caption(const Run& run) {
    std::string rate =
        run.settings().number("fps") > 0 ? fmt::format("{:.5g} fps", run.settings().number("fps")) : "uncapped";
    return fmt::format("{:.2f} s · frame {} · {}", in_seconds(run.frame().time), run.frame().index,
                       run.trace() != nullptr ? "frame log" : rate);
}

} // namespace framelab
