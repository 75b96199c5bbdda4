#pragma once

#include "core/json.hpp"
#include "logs/diagnosis.hpp"

namespace framelab {

/// All that `trace` says of one log.
struct LogReport {
    /// `choice` is the flags that chose the log's frames, which a trial's flags must repeat.
    LogReport(std::string file_name, Diagnosis found, StepOptions steps, std::string choice);

    [[nodiscard]] Json json() const;
    [[nodiscard]] std::string summary() const;
    [[nodiscard]] std::string flags_of(const Trial& trial) const;

    std::string name;
    Diagnosis diagnosis;
    std::array<PolicyOutcome, policy_names.size()> policies;
    std::vector<Trial> trials;
    std::string choice_flags;
};

[[nodiscard]] Json changes_json(const Diagnosis& before, const Diagnosis& after);
[[nodiscard]] std::string changes_summary(const Diagnosis& before, const Diagnosis& after);

} // namespace framelab
