#pragma once

#include "modules/logs/diagnosis.hpp"

namespace framelab::logs {

/// One figure in two logs.
struct Change {
    std::string key{}; ///< in JSON
    std::string label{};
    double before = 0;
    double after = 0;
    bool more_is_better = false;

    /// The change in percent; none if the figure was zero before.
    [[nodiscard]] std::optional<double> percent() const {
        return before != 0 ? std::optional(100 * (after / before - 1)) : std::nullopt;
    }
    /// "better", "worse", or within 2%, which two captures of one build differ by, "the same".
    [[nodiscard]] std::string_view judgement() const;
};

/// The mean rate first. Of samples, it is the only one.
[[nodiscard]] std::vector<Change> changes_between(const Diagnosis& before, const Diagnosis& after);
/// The findings of `one` whose kind `other` does not have.
[[nodiscard]] std::vector<Finding> findings_only_in(const Diagnosis& one, const Diagnosis& other);

} // namespace framelab::logs
