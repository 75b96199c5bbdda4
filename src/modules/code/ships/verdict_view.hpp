#pragma once

#include "engine/render/canvas.hpp"
#include "modules/code/ships/simulation.hpp"

namespace framelab::code::ships {

/// A chart for each variable, with a line for each rate. Those that depend on the rate come first.
void draw_verdict(Canvas& canvas, Box area, const Verdict& verdict, std::optional<Duration> now = {});
/// A chart for each lane of a lecturer's exercise, with the answer against the target.
void draw_answer(Canvas& canvas, Box area, const Showing& showing, Duration now);

} // namespace framelab::code::ships
