#pragma once

#include "engine/render/canvas.hpp"
#include "modules/code/script/verdict.hpp"

namespace framelab::code::ships {

/// A chart for each variable, with a line for each rate. Those that depend on the rate come first.
void draw_verdict(Canvas& canvas, Box area, const Verdict& verdict, std::optional<Duration> now = {});

} // namespace framelab::code::ships
