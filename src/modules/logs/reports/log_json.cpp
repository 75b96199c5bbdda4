#include "modules/logs/reports/log_json.hpp"

#include "engine/core/text.hpp"
#include "modules/logs/changes.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace framelab::logs {
namespace {

Json finding_json(const Finding& finding) {
    Json json{{"kind", finding.kind},
              {"text", finding.text},
              {"advice", finding.advice},
              {"time", in_seconds(finding.time)},
              {"line", finding.line}};
    if (finding.count) {
        json["count"] = *finding.count;
    }
    if (finding.period) {
        json["period"] = in_seconds(*finding.period);
    }
    return json;
}

Json stutter_json(const Stutter& stutter) {
    Json json{{"time", in_seconds(stutter.time)},
              {"line", stutter.line},
              {"frames", stutter.frames},
              {"longest_ms", in_milliseconds(stutter.longest.length)},
              {"cause", cause_names.at(static_cast<std::size_t>(stutter.cause))},
              {"column", stutter.column.empty() ? Json() : Json(stutter.column)}};
    if (stutter.thread != CpuThread::unnamed) {
        json["thread"] = lower(thread_names.at(static_cast<std::size_t>(stutter.thread)));
    }
    if (stutter.pso_misses > 0) {
        json["pso_misses"] = stutter.pso_misses;
    }
    return json;
}

Json low_json(const Low& low) {
    return {{"percentile", low.percentile.value}, {"mean", low.mean.value}, {"integral", low.integral.value}};
}

Json presentation_json(const Presentation& presentation) {
    return {{"mode", presentation.mode.empty() ? Json() : Json(presentation.mode)},
            {"vsync", presentation.vsync ? Json(*presentation.vsync) : Json()},
            {"refresh_hz", presentation.refresh ? Json(presentation.refresh->value) : Json()},
            {"latency_ms", presentation.latency ? Json(in_milliseconds(*presentation.latency)) : Json()}};
}

} // namespace

std::string flags_of(const Trial& trial, const std::string& choice) {
    std::vector<std::string> flags;
    for (const auto& [flag, value] : trial.settings()) {
        flags.push_back(fmt::format("--{} {}", flag, value));
    }
    return join(flags, " ") + choice;
}

Json json_of(const Diagnosis& diagnosis, StepOptions steps, const std::string& choice) {
    const FrameLog& log = diagnosis.log;
    const LogStatistics& statistics = diagnosis.statistics;
    const std::optional<Duration> own_error = own_animation_error(log);
    Json json{{"verdict", diagnosis.verdict},
              {"format", log.format},
              {"process", log.process},
              {"processes", Json::array()},
              {"frames", log.frames.size()},
              {"skipped_rows", log.skipped_rows},
              {"sampled", log.sampled},
              {"time", in_seconds(statistics.total)},
              {"mean_fps", statistics.mean.value},
              {"percentiles_ms", Json::object()},
              {"longest_ms", in_milliseconds(statistics.longest)},
              {"low_1pct", low_json(statistics.one_percent)},
              {"low_0_1pct", low_json(statistics.tenth_percent)},
              {"phases", Json::array()},
              {"stutters", mapped(diagnosis.stutters, stutter_json)},
              {"display_times", log.has_display_times},
              {"displayed", nullptr},
              {"presentation", presentation_json(diagnosis.presentation)},
              {"bound", bound_names.at(static_cast<std::size_t>(diagnosis.bound))},
              {"findings", mapped(diagnosis.findings, finding_json)},
              {"what_if", Json::array()},
              {"what_if_reproduces_log", diagnosis.cures.reproduces_log},
              {"what_if_conclusion", diagnosis.cures.conclusion},
              {"policies", Json::array()},
              {"log_animation_error_ms", own_error ? Json(in_milliseconds(*own_error)) : Json()},
              {"notes", log.notes}};
    for (const Phase& phase : diagnosis.phases) {
        json["phases"].push_back({{"time", in_seconds(phase.time)},
                                  {"duration", in_seconds(phase.length)},
                                  {"mean_fps", phase.mean_rate().value}});
    }
    for (const FrameLog::Stream& stream : log.streams) {
        json["processes"].push_back(
            {{"name", stream.name}, {"frames", stream.frames}, {"id", stream.id}, {"swap_chain", stream.swap_chain}});
    }
    for (std::size_t i = 0; i < reported_percentiles.size(); ++i) {
        json["percentiles_ms"]["p" + print_number(reported_percentiles[i])] =
            in_milliseconds(statistics.percentiles[i]);
    }
    if (const std::optional<Displayed> seen = statistics.displayed) {
        json["displayed"] = {{"fps", seen->rate.value},
                             {"longest_ms", in_milliseconds(seen->longest)},
                             {"never_shown", seen->never_shown}};
    }
    for (const Trial& trial : diagnosis.cures.trials) {
        json["what_if"].push_back({{"name", trial.name},
                                   {"fps", trial.fps.value},
                                   {"latency_ms", in_milliseconds(trial.latency)},
                                   {"animation_error_ms", in_milliseconds(trial.animation_error)},
                                   {"as_captured", trial.as_captured},
                                   {"smoothest", trial.smoothest},
                                   {"quickest", trial.quickest},
                                   {"flags", flags_of(trial, choice)}});
    }
    for (std::size_t i = 0; i < policy_names.size(); ++i) {
        steps.policy = static_cast<Policy>(i);
        const PolicyOutcome outcome = replay(log, steps);
        json["policies"].push_back({{"name", policy_names.at(i)},
                                    {"animation_error_ms", in_milliseconds(outcome.mean_error)},
                                    {"worst_error_ms", in_milliseconds(outcome.worst_error)},
                                    {"lag_ms", in_milliseconds(outcome.lag)},
                                    {"dropped_time", in_seconds(outcome.dropped)}});
    }
    return json;
}

Json json_of_changes(const Diagnosis& before, const Diagnosis& after) {
    Json json{{"low_1pct_fps", nullptr}, {"p99_ms", nullptr}, {"longest_ms", nullptr}, {"stutters", nullptr}};
    json["better"] = Json::array();
    json["worse"] = Json::array();
    json["findings_gone"] = mapped(findings_only_in(before, after), &Finding::kind);
    json["findings_new"] = mapped(findings_only_in(after, before), &Finding::kind);
    for (const Change& change : changes_between(before, after)) {
        json[change.key] = change.after - change.before;
        json["percent"][change.key] = change.percent() ? Json(change.percent().value_or(0)) : Json();
        if (const std::string list(change.judgement()); json.contains(list)) {
            json[list].push_back(change.key);
        }
    }
    return json;
}

} // namespace framelab::logs
