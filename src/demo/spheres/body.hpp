// A sphere's physics: all that one update of the game changes.
#pragma once

#include "engine/core/time.hpp"

namespace framelab::spheres {

constexpr double jump_speed = 1000; ///< units a second
constexpr double gravity = 2000;    ///< units a second, each second
/// v² / 2g, which steps of any length fall short of.
constexpr double exact_apex = jump_speed * jump_speed / (2 * gravity);

struct Body {
    Duration clock{};    ///< the game time that it has been through
    double distance = 0; ///< along the track, over all laps
    double y = 0;
    double v = 0; ///< upwards

    [[nodiscard]] bool is_on_ground() const { return y == 0 && v == 0; }

    /// Rolls on by `step`, and rises or falls for `dt` by semi-implicit Euler.
    void update(double step, Duration dt) {
        clock += dt;
        distance += step;
        if (is_on_ground()) {
            return;
        }
        v -= gravity * in_seconds(dt);
        y += v * in_seconds(dt);
        // Deltas are whole nanoseconds, so a jump that should end exactly on the ground may end this far above it.
        constexpr double ground_tolerance = 1e-3;
        if (y < ground_tolerance && v <= 0) {
            y = v = 0;
        }
    }
};

[[nodiscard]] inline Body lerp(const Body& from, const Body& to, double share) {
    return {framelab::lerp(from.clock, to.clock, share), std::lerp(from.distance, to.distance, share),
            std::lerp(from.y, to.y, share), std::lerp(from.v, to.v, share)};
}

} // namespace framelab::spheres
