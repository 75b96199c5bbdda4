#pragma once

#include "modules/logs/diagnosis.hpp"
#include "modules/logs/reports/document.hpp"

namespace framelab::logs {

/// The diagnosis of one log, or what changed between two.
[[nodiscard]] Document report_on(const std::vector<NamedLog>& logs);
/// What the report of a log leaves out to fit a screen: every figure, the stutters, and the step policies.
[[nodiscard]] Document details_of(const std::vector<NamedLog>& logs, const StepOptions& steps);
/// What the reader had to say about the logs.
[[nodiscard]] Document notes_on(const std::vector<NamedLog>& logs);

} // namespace framelab::logs
