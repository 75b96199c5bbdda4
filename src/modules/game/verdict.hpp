#pragma once

#include "modules/game/matching.hpp"

#include <functional>

namespace framelab::game {

/// One run, held against the reference.
struct Comparison {
    const Recording* run = nullptr;
    std::vector<Mismatch> mismatches{};
    std::optional<double> speed{};
};

/// It points into the recordings.
struct Verdict {
    enum class Kind { independent, dependent, not_repeatable, nothing_moves, no_other_rate, unclear_readout, chance };

    Kind kind = Kind::independent;
    const Recording* reference = nullptr;
    Comparison repeat{};
    std::vector<Comparison> runs{}; ///< with the reference, from the lowest rate
    /// Text that differs at the top, and at the bottom. It is left out of the comparisons, and either may be empty.
    std::vector<Rect> readouts{Rect{}, Rect{}};
    bool may_be_a_score = false; ///< whether one of them does not behave like an FPS counter

    [[nodiscard]] std::string_view word() const {
        return kind == Kind::independent ? "independent" : kind == Kind::dependent ? "dependent" : "unknown";
    }
    /// The run and the moment that differ most from the reference.
    [[nodiscard]] std::pair<const Comparison*, Duration> most_telling() const;
};

/// `rerolled` is called only if a difference could be chance.
[[nodiscard]] Verdict judge(const Recordings& all, const std::function<Recording(Reroll)>& rerolled,
                            Progress& progress);

} // namespace framelab::game
