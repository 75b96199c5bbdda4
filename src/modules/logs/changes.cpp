#include "modules/logs/changes.hpp"

namespace framelab::logs {

std::string_view Change::judgement() const {
    return std::abs(after - before) <= 0.02 * before ? "the same"
           : (after > before) == more_is_better      ? "better"
                                                     : "worse";
}

std::vector<Change> changes_between(const Diagnosis& before, const Diagnosis& after) {
    std::vector<Change> changes;
    const auto add = [&](const char* key, const char* label, bool more_is_better, const auto& figure) {
        changes.push_back({key, label, figure(before), figure(after), more_is_better});
    };
    using Log = const Diagnosis&;
    add("mean_fps", "mean rate", true, [](Log log) { return log.statistics.mean.value; });
    if (before.log.sampled || after.log.sampled) {
        return changes;
    }
    add("low_1pct_fps", "1% low", true, [](Log log) { return log.statistics.one_percent.mean.value; });
    add("low_0_1pct_fps", "0.1% low", true, [](Log log) { return log.statistics.tenth_percent.mean.value; });
    add("p99_ms", "p99", false, [](Log log) { return in_milliseconds(log.statistics.p99()); });
    add("longest_ms", "longest frame", false, [](Log log) { return in_milliseconds(log.statistics.longest); });
    if (before.log.has_display_times && after.log.has_display_times) {
        add("longest_gap_ms", "longest gap", false,
            [](Log log) { return in_milliseconds(log.statistics.longest_gap()); });
    }
    add("stutters", "stutters", false, [](Log log) { return static_cast<double>(log.stutters.size()); });
    if (before.presentation.latency && after.presentation.latency) {
        add("latency_ms", "lag", false,
            [](Log log) { return in_milliseconds(log.presentation.latency.value_or(0ns)); });
    }
    return changes;
}

std::vector<Finding> findings_only_in(const Diagnosis& one, const Diagnosis& other) {
    std::vector<Finding> only = one.findings;
    std::erase_if(only, [&](const Finding& each) { return finding_of_kind(other.findings, each.kind) != nullptr; });
    return only;
}

} // namespace framelab::logs
