// The settings that choose a step policy.
#pragma once

#include "engine/settings/settings.hpp"
#include "engine/timing/pipeline.hpp"
#include "engine/timing/stepper.hpp"

namespace framelab {

template <Policy... Any>
[[nodiscard]] bool uses_policy(const Settings& settings) {
    return ((settings.as<StepOptions>().policy == Any) || ...);
}

/// The rows that tune the step policies, for a scene and for the analysis of a log.
[[nodiscard]] inline Table policy_settings() {
    return {
        {.name = "max-delta",
         .field = &StepOptions::max_delta,
         .label = "Longest step",
         .initial = "250",
         .min = 1,
         .max = 10'000,
         .unit = "ms",
         .place = Place::timing,
         .applies = uses_policy<Policy::clamped, Policy::fixed, Policy::interpolated>,
         .logarithmic = true,
         .help = "Where the clamped, fixed and interpolated policies cut a frame's time off"},
        {.name = "tick-rate",
         .field = &StepOptions::tick_rate,
         .label = "Tick rate",
         .initial = "60",
         .min = 1,
         .max = 1000,
         .unit = "Hz",
         .place = Place::timing,
         .applies = uses_policy<Policy::fixed, Policy::interpolated>,
         .logarithmic = true,
         .help = "Of the fixed and interpolated policies"},
    };
}

[[nodiscard]] inline StepOptions step_options(const Settings& settings) {
    auto options = settings.as<StepOptions>();
    options.refresh = settings.as<PresentConfig>().refresh;
    return options;
}

} // namespace framelab
