// Turning a frame's delta time into game time, by the chosen step policy.
#pragma once

#include "engine/timing/step_policies.hpp"

#include <array>
#include <string_view>

namespace framelab {

enum class Policy { delta, clamped, fixed, interpolated, smoothed, snapped };
constexpr std::array<std::string_view, 6> policy_names{"delta",        "clamped",  "fixed",
                                                       "interpolated", "smoothed", "snapped"};

struct StepOptions {
    Policy policy = Policy::delta;
    Duration max_delta = 250ms;
    Hertz tick_rate{60};
    Hertz refresh{60};
};

/// Runs whichever policy is chosen, which may change from one frame to the next.
struct Stepper {
    ClampedStep clamp;
    FixedStep fixed;
    InterpolatedStep interpolated;
    SmoothedStep smoothed;
    SnappedStep snapped;

    Duration step(Duration delta, const StepOptions& options) {
        switch (options.policy) {
        case Policy::clamped:
            return clamp.step(delta, options.max_delta);
        case Policy::fixed:
            return fixed.step(clamp.step(delta, options.max_delta), options.tick_rate);
        case Policy::interpolated:
            return interpolated.step(clamp.step(delta, options.max_delta), options.tick_rate);
        case Policy::smoothed:
            return smoothed.step(delta);
        case Policy::snapped:
            return snapped.step(delta, options.refresh);
        case Policy::delta:
            break;
        }
        return delta;
    }
};

} // namespace framelab
