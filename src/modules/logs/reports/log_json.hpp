#pragma once

#include "engine/core/json.hpp"
#include "modules/logs/diagnosis.hpp"

namespace framelab::logs {

/// The flags that run a trial in the display scene. `choice` is those that chose the log's frames.
[[nodiscard]] std::string flags_of(const Trial& trial, const std::string& choice);
[[nodiscard]] Json json_of(const Diagnosis& diagnosis, StepOptions steps, const std::string& choice);
[[nodiscard]] Json json_of_changes(const Diagnosis& before, const Diagnosis& after);

} // namespace framelab::logs
