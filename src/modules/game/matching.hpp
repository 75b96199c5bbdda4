#pragma once

#include "modules/game/recording.hpp"

#include <optional>

// Holds one run's pictures against another's. It forgives what a correct game does too: being a frame or two early or
// late, and a pixel off.

namespace framelab::game {

/// The least time for which pictures must differ.
constexpr Duration lasting = 150ms;

struct Mismatch {
    Duration time{};
    Rect region{}; ///< in the shot's pixels
    int pixels = 0;
};

struct Matching {
    /// From `origin` on, the run is taken to go this many times as fast as the reference.
    double speed = 1;
    Duration origin{};
    Duration end = Duration::max(); ///< neither is looked at after this
    std::vector<Rect> left_out{};
    int slip = 1; ///< the pixels by which a whole shape may be off
    /// Leaves out what has stood still since the start in both.
    bool only_what_moved = false;
    /// For a run that is held against itself, to find what its neighbouring frames do not foretell.
    bool without_same_frame = false;
};

/// The shots of `run` that show what `reference` does not, where that lasts.
[[nodiscard]] std::vector<Mismatch> mismatches_of(const Recording& run, const Recording& reference,
                                                  const Matching& how = {});
/// The speed at which a run that differs from `first_difference` on would match, if there is one.
[[nodiscard]] std::optional<double> speed_of(const Recording& run, const Recording& reference, Matching how,
                                             Duration first_difference);
/// The times at which a part of the picture changes, or any of it.
[[nodiscard]] std::vector<Duration> changes_in(const Recording& run, std::optional<Rect> part = {});

/// The smallest rectangle around both. An empty one counts for nothing.
[[nodiscard]] Rect around(Rect a, Rect b);
[[nodiscard]] Rect around(const std::vector<Mismatch>& mismatches);

} // namespace framelab::game
