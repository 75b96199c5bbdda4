// Whether a game depends on the frame rate. docs/game.md describes the experiments.
#pragma once

#include "modules/game/matching.hpp"

#include <functional>

namespace framelab::game {

/// One rate's run, held against the reference.
struct Comparison {
    Recording run;
    std::vector<Mismatch> mismatches{};
    std::optional<double> speed{};
};

struct Verdict {
    enum class Kind {
        independent,
        moves_while_stopped,
        changed_by_empty_frames,
        other_speed,
        // The rest are unknown.
        not_repeatable,
        nothing_moves,
        no_other_rate,
        unclear_readout,
        flicker,
        chance,
        unconfirmed,
        drift,
    };

    Kind kind = Kind::independent;
    std::vector<Comparison> runs{}; ///< one for each rate, from the lowest
    std::size_t reference_index = 0;
    Evidence evidence{};
    std::vector<Rect> readouts{}; ///< FPS counters, which are painted over in every run

    [[nodiscard]] const Recording& reference() const { return runs[reference_index].run; }
    [[nodiscard]] bool is_dependent() const { return kind > Kind::independent && kind < Kind::not_repeatable; }
    [[nodiscard]] std::string_view word() const {
        return kind == Kind::independent ? "independent" : is_dependent() ? "dependent" : "unknown";
    }
};

/// Runs the game, and throws an Error if that crashes.
using Player = std::function<Recording(const Trial&)>;

[[nodiscard]] Verdict judge(const Experiment& experiment, const Player& player);

} // namespace framelab::game
