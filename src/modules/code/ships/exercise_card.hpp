// The card that stands in the place of an exercise's hidden cure.
#pragma once

#include "engine/render/canvas.hpp"
#include "modules/code/ships/simulation.hpp"

namespace framelab::code::ships {

[[nodiscard]] Box cure_button(Box card);
[[nodiscard]] Box hint_button(Box card);
/// The hints that the student has asked for, each as it is shown.
[[nodiscard]] std::vector<std::string> shown_hints(const Showing& showing, const Options& options);
/// Empty once all the hints are shown.
[[nodiscard]] std::string hint_button_text(const Showing& showing, const Options& options);
/// The task, what is still wrong, and the hints that were asked for.
void draw_exercise_card(Canvas& canvas, Box card, const Showing& showing, const Options& options);

} // namespace framelab::code::ships
