// The numbers by which `check` names a fault. Each rule compares a ratio with the one that its fault gives exactly.
#pragma once

#include "engine/core/time.hpp"

namespace framelab::code {

// The frames of the experiments.

/// About 60 fps, but no round number, so that no timer divides by it.
constexpr Duration usual_frame = 16'370us;
/// Long enough for a step of a few units a second to survive its rounding.
constexpr Duration slow_frame = 8 * usual_frame;
/// A frame in which no time passes. It is not 0, since code may divide by dt.
constexpr Duration empty_frame = 1ns;
/// So many in a row show whether steps are equal, or shrink by a factor.
constexpr std::size_t empty_frames_in_a_row = 4;
/// After a nudge. A spring needs two steps to answer one, and so does next to nothing in this time.
constexpr Duration instant = 1us;
/// Enough to tell the pace of a timer from its first event.
constexpr std::int64_t probe_frames = 60;

// How near a measurement must be.

/// Share of a value, or of a range, that may be the rounding of a double.
constexpr double rounding = 1e-6;
/// Share by which a ratio may miss its exact value, since events land on other frames in another run.
constexpr double ratio_tolerance = 0.1;
/// The same for steps that are themselves rounded to a few whole units, or that grow.
constexpr double rough_tolerance = 0.3;
/// Factor by which a push, or a swing, stands out from ordinary motion.
constexpr double outstanding = 3;
/// Percent of its range by which a variable that converges may differ between steps of 0.5 and 1 ms.
constexpr double converged_spread = 10;
/// Factor by which such a variable may travel further. A step per frame gives 2.
constexpr double converged_growth = 1.5;
/// Factor between the errors in the two halves of a run, under which an error counts as level.
constexpr double level_growth = 1.5;
/// Share by which each step must differ from the one before, to be damping and not a steady step.
constexpr double least_damping = 1e-4;
/// Share of the ordinary steps around it that a step in an empty frame must have. Time alone gives it under a
/// millionth.
constexpr double least_step_without_time = 1e-4;
/// Fewer changes in the reference may be events, which have no speed to measure.
constexpr std::size_t changes_of_motion = 100;

// Nudges.

/// Share of a variable's range. It is enough to cross the tests that the code makes.
constexpr double large_nudge = 0.2;
/// Share of its range that is too little to move an event.
constexpr double small_nudge = 1e-4;
/// How many small nudges a run gets, so that one falls while the variable is free to move.
constexpr std::int64_t nudges = 5;
/// Percent of a nudge within which the exponential recovers alike at any rate.
constexpr double exact_recovery = 0.1;
/// Share of a nudge that dies away in a second. A slower pull is not worth an exponential.
constexpr double least_pull = 0.05;
/// Nudges take two runs each, so among very many suspects only some are tried as causes.
constexpr std::size_t most_causes = 24;

} // namespace framelab::code
