#include "modules/logs/reports/log_report.hpp"

#include "engine/core/text.hpp"
#include "modules/logs/changes.hpp"

#include <fmt/format.h>

namespace framelab::logs {
namespace {

using enum Part::Kind;

std::string in_ms(Duration time, int decimals = 1) {
    return fmt::format("{:.{}f}", in_milliseconds(std::chrono::round<std::chrono::microseconds>(time)), decimals);
}

void add_findings(Document& document, const Diagnosis& diagnosis, std::size_t log) {
    for (std::size_t number = 1; const Finding& each : diagnosis.findings) {
        document.push_back({.kind = Part::Kind::finding,
                            .text = fmt::format("{}. {} Look at {:.2f} s, line {}.", number++, each.text,
                                                in_seconds(each.time), each.line),
                            .advice = each.advice,
                            .log = log,
                            .frame = each.frame});
    }
}

std::string source_of(const NamedLog& named) {
    const FrameLog& log = named.diagnosis->log;
    return fmt::format("{} ({}{}{:.80}): {} in {:.1f} s", Path(named.name).filename().string(), log.format,
                       log.process.empty() ? "" : ", ", log.process,
                       log.sampled ? "samples" : counted(log.frames.size(), "frame"),
                       in_seconds(named.diagnosis->statistics.total));
}

std::string presentation_in_words(const Presentation& presentation) {
    std::vector<std::string> parts;
    if (!presentation.mode.empty()) {
        parts.push_back(presentation.mode.substr(0, 60));
    }
    if (presentation.vsync) {
        parts.emplace_back(*presentation.vsync ? "vsync on" : "vsync off");
    }
    parts.push_back(presentation.refresh ? fmt::format("{:.4g} Hz", presentation.refresh->value)
                                         : "refresh rate unknown");
    if (presentation.latency) {
        parts.push_back(in_ms(*presentation.latency) + " ms of lag from CPU start to screen");
    }
    return "Presentation: " + join(parts, ", ");
}

void add_figures(Document& document, const NamedLog& named) {
    const Diagnosis& diagnosis = *named.diagnosis;
    const LogStatistics& statistics = diagnosis.statistics;
    document.push_back({heading, source_of(named)});
    if (diagnosis.log.sampled) {
        document.push_back({text, fmt::format("Rate: mean {:.1f} fps, slowest sample {:.1f} fps", statistics.mean.value,
                                              1 / in_seconds(statistics.longest))});
        return;
    }
    document.push_back(
        {text,
         fmt::format(
             "Rate: mean {:.1f} fps, 1% low {:.1f}, 0.1% low {:.1f}. Frame time: median {} ms, p99 {}, longest {}",
             statistics.mean.value, statistics.one_percent.mean.value, statistics.tenth_percent.mean.value,
             in_ms(statistics.percentiles[0]), in_ms(statistics.p99()), in_ms(statistics.longest))});
    if (const std::optional<Displayed> seen = statistics.displayed) {
        document.push_back({text, fmt::format("On screen: {:.1f} fps, longest gap {} ms, {} never shown",
                                              seen->rate.value, in_ms(seen->longest), with_commas(seen->never_shown))});
    }
    document.push_back({text, presentation_in_words(diagnosis.presentation)});
}

void add_cures(Document& document, const Diagnosis& diagnosis) {
    const std::vector<Trial>& trials = diagnosis.cures.trials;
    if (trials.empty()) {
        return;
    }
    document.push_back(
        {heading, fmt::format("Cures, from a model of {} {:.4g} Hz screen",
                              diagnosis.presentation.refresh ? "the" : "an assumed", trials[0].machine.refresh.value)});
    Part all{.kind = cures, .rows = {{"", "fps", "lag ms", "error ms", ""}}};
    for (const Trial& trial : trials) {
        all.rows.push_back(
            {trial.name, fmt::format("{:.1f}", trial.fps.value), in_ms(trial.latency), in_ms(trial.animation_error, 2),
             fmt::format("{}{}{}", trial.smoothest ? "smoothest" : "", trial.smoothest && trial.quickest ? ", " : "",
                         trial.quickest ? "quickest" : "")});
    }
    document.push_back(all);
    document.push_back({text, diagnosis.cures.conclusion});
}

std::string verdict_on_changes(const std::vector<Change>& changes) {
    const double percent = changes[0].percent().value_or(0);
    std::string sentence =
        fmt::format("The second log's mean rate is {:.1f}% {}.", std::abs(percent), percent < 0 ? "lower" : "higher");
    const auto count = [&](std::string_view judgement) {
        return std::ranges::count(std::span(changes).subspan(1), judgement, &Change::judgement);
    };
    return changes.size() == 1 ? sentence
                               : fmt::format("{} It is better in {} of the other {} figures, and worse in {}.",
                                             sentence, count("better"), changes.size() - 1, count("worse"));
}

Document changes_report(const NamedLog& before, const NamedLog& after) {
    const std::vector<Change> changes = changes_between(*before.diagnosis, *after.diagnosis);
    Part figures{.kind = table, .rows = {{"", "before", "after", "change", ""}}};
    for (const Change& change : changes) {
        const int decimals = change.key == "stutters" ? 0 : 1;
        figures.rows.push_back(
            {change.label + (change.key.ends_with("_ms")    ? ", ms"
                             : change.key.ends_with("_fps") ? ", fps"
                                                            : ""),
             fmt::format("{:.{}f}", change.before, decimals), fmt::format("{:.{}f}", change.after, decimals),
             change.percent() ? fmt::format("{:+.1f}%", std::round(10 * change.percent().value_or(0)) / 10 + 0.0) : "",
             std::string(change.judgement())});
    }
    Document document{{verdict, verdict_on_changes(changes)}, figures};
    if (changes.size() == 1) {
        document.push_back({text, "Samples hide single frames, so only the mean rates can be compared."});
    }
    for (const auto& [label, one, other] : {std::tuple("Gone", &before, &after), {"New", &after, &before}}) {
        const std::vector<std::string> titles =
            mapped(findings_only_in(*one->diagnosis, *other->diagnosis), &Finding::title);
        if (!titles.empty() && changes.size() > 1) {
            document.push_back({text, fmt::format("{}: {}", label, join(titles, ", "))});
        }
    }
    document.push_back({chart});
    for (std::size_t log = 0; const NamedLog* each : {&before, &after}) {
        document.push_back({heading, (log == 0 ? "Before: " : "After: ") + source_of(*each)});
        document.push_back({text, each->diagnosis->verdict});
        add_findings(document, *each->diagnosis, log++);
    }
    return document;
}

void add_stutters(Document& document, const Diagnosis& diagnosis) {
    constexpr std::size_t most_listed = 50;
    const std::vector<Stutter>& stutters = diagnosis.stutters;
    if (stutters.empty()) {
        return;
    }
    Part list{.kind = table, .rows = {{"time", "line", "long gaps", "longest ms", "cause"}}};
    for (const Stutter& each : std::span(stutters).first(std::min(most_listed, stutters.size()))) {
        const std::string cause = each.cause_in_words();
        list.rows.push_back({fmt::format("{:.2f} s", in_seconds(each.time)), std::to_string(each.line),
                             std::to_string(each.frames), in_ms(each.longest.length),
                             cause.empty() ? "unknown" : cause});
    }
    document.push_back({heading, stutters.size() > most_listed ? fmt::format("The first {} of {}", most_listed,
                                                                             counted(stutters.size(), "stutter"))
                                                               : "Stutters"});
    document.push_back(list);
}

void add_policies(Document& document, const FrameLog& log, StepOptions steps) {
    Part policies{.kind = table, .rows = {{"policy", "mean", "worst", "lag", "dropped", ""}}};
    for (std::size_t i = 0; i < policy_names.size(); ++i) {
        steps.policy = static_cast<Policy>(i);
        const PolicyOutcome outcome = replay(log, steps);
        policies.rows.push_back({std::string(policy_names.at(i)), in_ms(outcome.mean_error, 3),
                                 in_ms(outcome.worst_error, 2), in_ms(outcome.lag, 2), in_ms(outcome.dropped), ""});
    }
    if (const std::optional<Duration> own = own_animation_error(log)) {
        policies.rows.push_back({"the log's own", in_ms(*own, 3), "", "", "", "as PresentMon measured it"});
    }
    document.push_back({heading, fmt::format("Animation error of each step policy in ms, against {}",
                                             log.has_display_times ? "the display times" : "the frame times")});
    document.push_back(policies);
}

void add_details(Document& document, const NamedLog& log, const StepOptions& steps) {
    const Diagnosis& diagnosis = *log.diagnosis;
    const LogStatistics& statistics = diagnosis.statistics;
    document.push_back({heading, fmt::format("Details of {}, with {} skipped", Path(log.name).filename().string(),
                                             counted(diagnosis.log.skipped_rows, "row"))});
    if (diagnosis.log.sampled) {
        return;
    }
    std::vector<std::string> percentiles(reported_percentiles.size());
    std::transform(
        reported_percentiles.begin(), reported_percentiles.end(), statistics.percentiles.begin(), percentiles.begin(),
        [](double rank, Duration time) { return fmt::format("p{} {}", print_number(rank), in_ms(time, 2)); });
    document.push_back({text, "Frame time in ms: " + join(percentiles, ", ")});
    for (const auto& [name, low] : {std::pair("1%", statistics.one_percent), {"0.1%", statistics.tenth_percent}}) {
        document.push_back({text, fmt::format("{} low in fps: percentile {:.2f}, mean {:.2f}, integral {:.2f}", name,
                                              low.percentile.value, low.mean.value, low.integral.value)});
    }
    add_stutters(document, diagnosis);
    add_policies(document, diagnosis.log, steps);
}

} // namespace

Document report_on(const std::vector<NamedLog>& logs) {
    if (logs.size() > 1) {
        return changes_report(logs[0], logs[1]);
    }
    Document document{{verdict, logs[0].diagnosis->verdict}};
    add_findings(document, *logs[0].diagnosis, 0);
    document.push_back({chart});
    add_figures(document, logs[0]);
    add_cures(document, *logs[0].diagnosis);
    return document;
}

Document details_of(const std::vector<NamedLog>& logs, const StepOptions& steps) {
    Document document;
    for (const NamedLog& log : logs) {
        if (logs.size() > 1) {
            add_figures(document, log);
            add_cures(document, *log.diagnosis);
        }
        add_details(document, log, steps);
    }
    return document;
}

Document notes_on(const std::vector<NamedLog>& logs) {
    Document document;
    for (const NamedLog& named : logs) {
        for (const std::string& note : named.diagnosis->log.notes) {
            document.push_back({aside, fmt::format("Note on {}: {}", Path(named.name).filename().string(), note)});
        }
    }
    return document;
}

} // namespace framelab::logs
