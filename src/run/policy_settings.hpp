#pragma once

#include "settings/settings.hpp"
#include "timing/stepper.hpp"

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
        {.name = "refresh",
         .field = &StepOptions::refresh,
         .label = "Refresh rate",
         .initial = "60",
         .min = 1,
         .max = 1000,
         .unit = "Hz",
         .place = Place::timing,
         .applies = uses_policy<Policy::snapped>,
         .logarithmic = true,
         .help = "The screen's rate, to whose periods the snapped policy rounds"},
    };
}

} // namespace framelab
