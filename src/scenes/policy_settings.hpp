#pragma once

#include "settings/settings.hpp"
#include "timing/stepper.hpp"

namespace framelab {

/// The rows that tune the step policies, for a scene and for the analysis of a log.
[[nodiscard]] inline Table policy_settings() {
    return {
        {.name = "max-delta",
         .label = "Longest step",
         .initial = "250",
         .min = 1,
         .max = 10'000,
         .unit = "ms",
         .place = Place::timing,
         .logarithmic = true,
         .help = "Where the clamped, fixed and interpolated policies cut a frame's time off"},
        {.name = "tick-rate",
         .label = "Tick rate",
         .initial = "60",
         .min = 1,
         .max = 1000,
         .unit = "Hz",
         .place = Place::timing,
         .logarithmic = true,
         .help = "Of the fixed and interpolated policies"},
        {.name = "refresh",
         .label = "Refresh rate",
         .initial = "60",
         .min = 1,
         .max = 1000,
         .unit = "Hz",
         .place = Place::timing,
         .logarithmic = true,
         .help = "The screen's rate, to whose periods the snapped policy rounds"},
    };
}

[[nodiscard]] inline StepOptions step_options(const Settings& settings, Policy policy) {
    return {.policy = policy,
            .max_delta = from_milliseconds(settings.number("max-delta")),
            .tick_rate = {settings.number("tick-rate")},
            .refresh = {settings.number("refresh")}};
}

} // namespace framelab
