// What the runs with empty frames show, before any verdict.
#pragma once

#include "modules/game/matching.hpp"

namespace framelab::game {

/// Small parts that differ in one place for as long as there are empty frames.
struct Readouts {
    std::vector<Rect> counters;  ///< they are alike again after the recovery, as an FPS counter is
    std::vector<Rect> unsettled; ///< they are not: a slower counter, a score, or a thing at rest
};
[[nodiscard]] Readouts readouts_in(const Recording& with_empty_frames, const Recording& base);

/// What went on while the clock was stopped.
struct Stop {
    enum class Kind {
        impossible, ///< the game let time pass, or crashed
        nothing,
        motion,
        flicker,   ///< no frame leads on from the one before
        paid_back, ///< the game ran ahead of the clock, and then slept until that had caught up
    };
    Kind kind = Kind::nothing;
    Evidence evidence{};
};
[[nodiscard]] Stop what_went_on_in(const Recording& stopped);

} // namespace framelab::game
