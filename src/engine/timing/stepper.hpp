// Updating a game once for each frame, or tick by tick, as the chosen step policy says.
#pragma once

#include "engine/timing/step_policies.hpp"

#include <array>
#include <string_view>
#include <utility>

namespace framelab {

enum class Policy { delta, clamped, fixed, interpolated, smoothed, snapped, extrapolated };
constexpr std::array<std::string_view, 7> policy_names{"delta",    "clamped", "fixed",       "interpolated",
                                                       "smoothed", "snapped", "extrapolated"};

struct StepOptions {
    Policy policy = Policy::delta;
    Duration max_delta = 250ms;
    Hertz tick_rate{60};
    Hertz refresh{60};
    bool operator==(const StepOptions&) const = default;

    [[nodiscard]] bool has_ticks() const {
        return policy == Policy::fixed || policy == Policy::interpolated || policy == Policy::extrapolated;
    }
    [[nodiscard]] bool has_clamp() const { return policy == Policy::clamped || has_ticks(); }
};

/// Runs whichever policy is chosen, which may change from one frame to the next. A `State` needs a `lerp`.
template <typename State>
struct Stepper {
    ClampedStep clamp;
    SmoothedStep smoothed;
    SnappedStep snapped;
    FixedTimestep<State> loop;
    Duration dt{};                   ///< what the policy made of the last frame's delta time
    std::int64_t ticks_in_frame = 0; ///< how many ticks that frame ran

    /// Plays one frame, and gives the state to draw. `update(state, dt)` moves a state on.
    template <typename Update>
    State step(Duration delta, const StepOptions& options, const Update& update) {
        dt = options.has_clamp()                  ? clamp.step(delta, options.max_delta)
             : options.policy == Policy::smoothed ? smoothed.step(delta)
             : options.policy == Policy::snapped  ? snapped.step(delta, options.refresh)
                                                  : delta;
        const std::int64_t ticks_before = loop.ticks;
        if (options.has_ticks()) {
            loop.advance(dt, options.tick_rate, update);
        } else {
            // The accumulator holds time only just after a change of policy.
            update(loop.current, dt + std::exchange(loop.accumulator, {}));
            loop.previous = loop.current;
        }
        ticks_in_frame = loop.ticks - ticks_before;

        const double alpha = loop.alpha(options.tick_rate);
        return options.policy == Policy::interpolated   ? lerp(loop.previous, loop.current, alpha)
               : options.policy == Policy::extrapolated ? lerp(loop.previous, loop.current, 1 + alpha)
                                                        : loop.current;
    }
};

/// A stepper whose state is only the game's clock.
struct GameClock : Stepper<Duration> {
    Duration drawn{};

    /// Plays one frame, and gives the time by which what is drawn moves.
    Duration advance(Duration delta, const StepOptions& options) {
        const Duration before = drawn;
        drawn = step(delta, options, [](Duration& clock, Duration passed) { clock += passed; });
        return drawn - before;
    }
};

} // namespace framelab
