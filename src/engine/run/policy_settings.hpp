// The settings that choose a step policy.
#pragma once

#include "engine/settings/settings.hpp"
#include "engine/timing/pipeline.hpp"
#include "engine/timing/stepper.hpp"

namespace framelab {

[[nodiscard]] inline bool has_ticks(const Settings& settings) {
    return settings.as<StepOptions>().has_ticks();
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
         .applies = [](const Settings& settings) { return settings.as<StepOptions>().has_clamp(); },
         .logarithmic = true,
         .help = "Where the clamped policy and the fixed timesteps cut a frame's time off"},
        {.name = "tick-rate",
         .field = &StepOptions::tick_rate,
         .label = "Tick rate",
         .initial = "60",
         .min = 1,
         .max = 1000,
         .unit = "Hz",
         .applies = has_ticks,
         .logarithmic = true,
         .help = "How many ticks a second the fixed, interpolated and extrapolated policies run"},
    };
}

[[nodiscard]] inline StepOptions step_options(const Settings& settings) {
    auto options = settings.as<StepOptions>();
    options.refresh = settings.as<PresentConfig>().refresh;
    return options;
}

} // namespace framelab
