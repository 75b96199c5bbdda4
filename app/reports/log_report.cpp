#include "reports/log_report.hpp"

#include "core/text.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace framelab {
namespace {

constexpr std::size_t stutters_listed = 10;

std::string_view cause_of(const Diagnosis& diagnosis, const Stutter& stutter) {
    return cause_names.at(static_cast<std::size_t>(diagnosis.causes.of(diagnosis.log, stutter)));
}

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

std::string figures_summary(const Diagnosis& diagnosis) {
    const auto& [log, statistics, causes, findings, verdict, workload] = diagnosis;
    std::string text =
        fmt::format("{}{}{}\n{} in {:.2f} s, {:.2f} fps; {} skipped\nFrame time ", log.format,
                    log.process.empty() ? "" : ", ", log.process, counted(log.frames.size(), "frame"),
                    in_seconds(statistics.total), statistics.mean.value, counted(log.skipped_rows, "row"));
    for (std::size_t i = 0; i < reported_percentiles.size(); ++i) {
        text += fmt::format(" p{} {:.2f} ", print_number(reported_percentiles[i]),
                            in_milliseconds(statistics.percentiles[i]));
    }
    text += fmt::format(" longest {:.2f} ms\n1% low      percentile {:.2f}  mean {:.2f}  integral {:.2f} fps\n",
                        in_milliseconds(statistics.longest), statistics.low_percentile.value, statistics.low_mean.value,
                        statistics.low_integral.value);
    if (const std::optional<Displayed> seen = statistics.displayed) {
        text += fmt::format("On screen   {:.2f} fps  longest gap {:.2f} ms  {} never shown\n", seen->rate.value,
                            in_milliseconds(seen->longest), with_commas(seen->never_shown));
    }
    text += fmt::format("\nStutters: {}\n", statistics.stutters.size());
    for (const Stutter& stutter :
         std::span(statistics.stutters).first(std::min(stutters_listed, statistics.stutters.size()))) {
        text +=
            fmt::format("  at {:.2f} s, line {}: {} slow, the longest {:.1f} ms; cause: {}\n", in_seconds(stutter.time),
                        stutter.line, stutter.frames, in_milliseconds(stutter.longest), cause_of(diagnosis, stutter));
    }
    return text + (statistics.stutters.size() > stutters_listed ? "  and more, which --json lists\n" : "");
}

std::string policies_summary(const LogReport& report) {
    const FrameLog& log = report.diagnosis.log;
    std::string text =
        fmt::format("\nAnimation error in ms, against {}:\n  {:14} {:>9} {:>9} {:>9} {:>9}\n",
                    log.has_display_times ? "the log's display times" : "frame times, as the log has no display times",
                    "policy", "mean", "worst", "lag", "dropped");
    for (std::size_t i = 0; const PolicyOutcome& outcome : report.policies) {
        text += fmt::format("  {:14} {:9.3f} {:9.2f} {:9.2f} {:9.1f}\n", policy_names.at(i++),
                            in_milliseconds(outcome.mean_error), in_milliseconds(outcome.worst_error),
                            in_milliseconds(std::chrono::round<std::chrono::microseconds>(outcome.lag)),
                            in_milliseconds(outcome.dropped));
    }
    if (const std::optional<Duration> own = own_animation_error(log)) {
        text += fmt::format("  {:14} {:9.3f}  as PresentMon measured it\n", "the log's own", in_milliseconds(*own));
    }
    return text;
}

std::string trials_summary(const LogReport& report) {
    if (report.trials.empty()) {
        return {};
    }
    const FrameLog& log = report.diagnosis.log;
    std::string text =
        fmt::format("\nWhat if, at {:g} Hz. This is a model, run on {}:\n  {:28} {:>8} {:>8} {:>9}\n",
                    report.trials[0].machine.refresh.value,
                    log.has_cpu && log.has_gpu ? "the log's CPU and GPU work" : "each frame's whole time as GPU work",
                    "", "fps", "lag ms", "error ms");
    std::string command;
    for (const Trial& trial : report.trials) {
        text += fmt::format("  {:28} {:8.1f} {:8.1f} {:9.2f}{}{}\n", trial.name, trial.fps.value,
                            in_milliseconds(trial.latency), in_milliseconds(trial.animation_error),
                            trial.smoothest ? "  smoothest" : "", trial.quickest ? "  quickest" : "");
        command = trial.smoothest ? fmt::format("framelab show display --trace {} {}", shell_quoted(report.name),
                                                report.flags_of(trial))
                                  : command;
    }
    return text + "To watch the smoothest: " + command + "\n";
}

/// The figures that two logs are compared by.
std::array<std::tuple<const char*, const char*, double>, 5> key_figures(const LogStatistics& statistics) {
    return {{{"mean_fps", "mean fps", statistics.mean.value},
             {"low_1pct_fps", "1% low fps", statistics.low_mean.value},
             {"p99_ms", "p99 ms", in_milliseconds(statistics.p99())},
             {"longest_ms", "longest ms", in_milliseconds(statistics.longest)},
             {"stutters", "stutters", static_cast<double>(statistics.stutters.size())}}};
}

std::vector<std::string> kinds_only_in(const Diagnosis& one, const Diagnosis& other) {
    std::vector<std::string> kinds;
    for (const Finding& finding : one.findings) {
        if (std::none_of(other.findings.begin(), other.findings.end(),
                         [&](const Finding& each) { return each.kind == finding.kind; })) {
            kinds.push_back(finding.kind);
        }
    }
    return kinds;
}

} // namespace

LogReport::LogReport(std::string file_name, Diagnosis found, StepOptions steps, std::string choice)
    : name(std::move(file_name)), diagnosis(std::move(found)),
      trials(try_cures(diagnosis.log, diagnosis.workload, steps.refresh)), choice_flags(std::move(choice)) {
    for (std::size_t i = 0; i < policies.size(); ++i) {
        steps.policy = static_cast<Policy>(i);
        policies[i] = replay(diagnosis.log, steps);
    }
}

std::string LogReport::flags_of(const Trial& trial) const {
    std::vector<std::string> flags;
    for (const auto& [flag, value] : trial.settings()) {
        flags.push_back(fmt::format("--{} {}", flag, value));
    }
    return join(flags, " ") + choice_flags;
}

Json LogReport::json() const {
    const auto& [log, statistics, causes, findings, verdict, workload] = diagnosis;
    const std::optional<Duration> own_error = own_animation_error(log);
    Json json{{"verdict", verdict},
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
              {"low_1pct",
               {{"percentile", statistics.low_percentile.value},
                {"mean", statistics.low_mean.value},
                {"integral", statistics.low_integral.value}}},
              {"stutters", Json::array()},
              {"display_times", log.has_display_times},
              {"displayed", nullptr},
              {"bound", bound_names.at(static_cast<std::size_t>(causes.bound()))},
              {"findings", Json::array()},
              {"what_if", Json::array()},
              {"policies", Json::array()},
              {"log_animation_error_ms", own_error ? Json(in_milliseconds(*own_error)) : Json()},
              {"notes", log.notes}};
    for (const FrameLog::Stream& stream : log.streams) {
        json["processes"].push_back(
            {{"name", stream.name}, {"frames", stream.frames}, {"id", stream.id}, {"swap_chain", stream.swap_chain}});
    }
    for (std::size_t i = 0; i < reported_percentiles.size(); ++i) {
        json["percentiles_ms"]["p" + print_number(reported_percentiles[i])] =
            in_milliseconds(statistics.percentiles[i]);
    }
    for (const Stutter& stutter : statistics.stutters) {
        json["stutters"].push_back({{"time", in_seconds(stutter.time)},
                                    {"line", stutter.line},
                                    {"frames", stutter.frames},
                                    {"longest_ms", in_milliseconds(stutter.longest)},
                                    {"cause", cause_of(diagnosis, stutter)}});
    }
    if (const std::optional<Displayed> seen = statistics.displayed) {
        json["displayed"] = {{"fps", seen->rate.value},
                             {"longest_ms", in_milliseconds(seen->longest)},
                             {"never_shown", seen->never_shown}};
    }
    std::transform(findings.begin(), findings.end(), std::back_inserter(json["findings"]), finding_json);
    for (const Trial& trial : trials) {
        json["what_if"].push_back({{"name", trial.name},
                                   {"fps", trial.fps.value},
                                   {"latency_ms", in_milliseconds(trial.latency)},
                                   {"animation_error_ms", in_milliseconds(trial.animation_error)},
                                   {"smoothest", trial.smoothest},
                                   {"quickest", trial.quickest},
                                   {"flags", flags_of(trial)}});
    }
    for (std::size_t i = 0; const PolicyOutcome& outcome : policies) {
        json["policies"].push_back({{"name", policy_names.at(i++)},
                                    {"animation_error_ms", in_milliseconds(outcome.mean_error)},
                                    {"worst_error_ms", in_milliseconds(outcome.worst_error)},
                                    {"lag_ms", in_milliseconds(outcome.lag)},
                                    {"dropped_time", in_seconds(outcome.dropped)}});
    }
    return json;
}

std::string LogReport::summary() const {
    std::string text = diagnosis.verdict + "\n\n";
    for (const Finding& finding : diagnosis.findings) {
        text += fmt::format("- {} Look at {:.2f} s, line {}.\n  {}\n", finding.text, in_seconds(finding.time),
                            finding.line, finding.advice);
    }
    return text + (diagnosis.findings.empty() ? "" : "\n") + figures_summary(diagnosis) + policies_summary(*this) +
           trials_summary(*this);
}

Json changes_json(const Diagnosis& before, const Diagnosis& after) {
    Json json;
    for (std::size_t i = 0; const auto& [key, label, value] : key_figures(after.statistics)) {
        json[key] = value - std::get<double>(key_figures(before.statistics).at(i++));
    }
    json["findings_gone"] = kinds_only_in(before, after);
    json["findings_new"] = kinds_only_in(after, before);
    return json;
}

std::string changes_summary(const Diagnosis& before, const Diagnosis& after) {
    std::string text = fmt::format("Before: {}\nAfter:  {}\n\n  {:12} {:>10} {:>10} {:>10}\n", before.verdict,
                                   after.verdict, "", "before", "after", "change");
    for (std::size_t i = 0; const auto& [key, label, value] : key_figures(after.statistics)) {
        const double was = std::get<double>(key_figures(before.statistics).at(i++));
        text += fmt::format("  {:12} {:10.4g} {:10.4g} {:+10.3g}\n", label, was, value, value - was);
    }
    for (const auto& [label, kinds] :
         {std::pair("Gone", kinds_only_in(before, after)), {"New", kinds_only_in(after, before)}}) {
        text += kinds.empty() ? "" : fmt::format("{}: {}\n", label, join(kinds, ", "));
    }
    return text;
}

} // namespace framelab
