#include "core/text.hpp"
#include "desktop/host.hpp"
#include "offscreen.hpp"
#include "reports/trace_chart.hpp"
#include "run/policy_settings.hpp"
#include "scenes/catalog.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace framelab {
namespace {

struct LogBounds {
    std::optional<double> min_fps;
    std::optional<double> max_p99;
    std::optional<double> max_stutters;
};

std::array<const Setting*, 4> choosing_rows(const Settings& settings) {
    return {&settings[&LogChoice::process], &settings[&LogChoice::column], &settings[&LogChoice::unit],
            &settings[&LogChoice::range]};
}

std::vector<std::string> bounds_missed(const LogStatistics& statistics, const LogBounds& bounds) {
    std::vector<std::string> missed;
    if (bounds.min_fps && statistics.mean.value < *bounds.min_fps) {
        missed.push_back(fmt::format("--min-fps {:g}: the mean is {:.5g} fps", *bounds.min_fps, statistics.mean.value));
    }
    if (bounds.max_p99 && statistics.p99() > from_milliseconds(*bounds.max_p99)) {
        missed.push_back(fmt::format("--max-p99 {:g}: the 99th percentile is {:.5g} ms", *bounds.max_p99,
                                     in_milliseconds(statistics.p99())));
    }
    if (bounds.max_stutters && static_cast<double>(statistics.stutters.size()) > *bounds.max_stutters) {
        missed.push_back(fmt::format("--max-stutters {:g}: it has {}", *bounds.max_stutters,
                                     counted(statistics.stutters.size(), "stutter")));
    }
    return missed;
}

LogReport report_on(const std::string& file, const Call& call) {
    std::string choice_flags;
    for (const Setting* row : choosing_rows(call.settings)) {
        choice_flags += call.arguments.has(row->name)
                            ? fmt::format(" --{} {}", row->name, shell_quoted(call.settings.text(*row)))
                            : "";
    }
    const StepOptions steps = step_options(call.settings);
    Progress progress(Progress::Shown::on_terminal);
    Diagnosis diagnosis(read_frame_log(file, call.settings.as<LogChoice>(), progress),
                        call.arguments.has("refresh") ? std::optional(steps.refresh) : std::nullopt);
    progress.erase_line();
    print_notes(diagnosis.log.notes);
    return {file, std::move(diagnosis), steps, choice_flags};
}

void show_logs(const Call& call) {
    const Scene* scene = all_scenes().front();
    const auto playing = [&](const std::string& file) {
        Settings settings = scene->defaults();
        settings.set(&FrameOptions::trace, file);
        settings.set(&Machine::refresh, call.settings.as<Machine>().refresh.value);
        for (const Setting* row : choosing_rows(call.settings)) {
            settings.set(*row, call.settings.text(*row));
        }
        return settings;
    };
    const std::vector<std::string>& files = call.arguments.operands;
    Opening opening = Opening::of(*scene, playing(files[0]));
    if (files.size() > 1) {
        opening.sides.push_back({{scene, playing(files[1])}});
        opening.arrangement.edited_side = 1;
    }
    static_cast<void>(show_window({opening}));
}

Exit run_trace(const Call& call) {
    std::optional<OutputFile> chart;
    if (call.arguments.has("output")) {
        chart.emplace(call.output("output", {".png"}));
    }
    std::vector<LogReport> reports;
    for (const std::string& file : call.arguments.operands) {
        reports.push_back(report_on(file, call));
    }
    const Diagnosis& last = reports.back().diagnosis;
    const std::vector<std::string> missed = bounds_missed(last.statistics, call.settings.as<LogBounds>());
    Json json = reports[0].json();
    std::string summary = reports[0].summary();
    if (reports.size() == 2) {
        json = {{"logs", {json, reports[1].json()}}, {"changes", changes_json(reports[0].diagnosis, last)}};
        summary = fmt::format("{}\n== {}\n{}\n== {}\n{}", changes_summary(reports[0].diagnosis, last), reports[0].name,
                              summary, reports[1].name, reports[1].summary());
    }
    json["missed"] = missed;
    for (const std::string& bound : missed) {
        summary += fmt::format("\nMissed {}\n", bound);
    }
    if (chart) {
        Offscreen offscreen;
        save_png(draw_trace_chart(offscreen.renderer, call.settings.as<PictureOptions>().size, std::move(reports)),
                 *chart);
    }
    call.print(json, summary);
    if (call.arguments.has("show")) {
        show_logs(call);
    }
    return missed.empty() ? Exit::success : Exit::bound_missed;
}

} // namespace

Command trace_command() {
    const Settings common(with_common_settings({}));
    Table settings{common[&PictureOptions::size], common[&Machine::refresh]};
    settings[0].help = "Of the chart";
    settings[1].help = "The screen's rate, for the what-if table and to find a beat";
    for (const Setting* row : choosing_rows(common)) {
        settings.push_back(*row);
    }
    for (Setting& row : settings) {
        row.common = false;
    }
    const auto bound = [](const char* name, Field field, const char* help) {
        return Setting{.name = name,
                       .field = std::move(field),
                       .kind = Kind::number_or_choice,
                       .initial = "off",
                       .max = 1e9,
                       .choices = {"off"},
                       .help = help};
    };
    const Table bounds{bound("min-fps", &LogBounds::min_fps, "The least mean frame rate allowed"),
                       bound("max-p99", &LogBounds::max_p99, "The longest 99th-percentile frame time allowed, in ms"),
                       bound("max-stutters", &LogBounds::max_stutters, "The most stutters allowed")};
    return {.usage = {.name = "trace",
                      .operands = "LOG [AFTER]",
                      .fewest_operands = 1,
                      .most_operands = 2,
                      .summary = "Says whether and why a game's frame log stutters, and tries cures on it. Given two, "
                                 "it says what changed. "
                                 "Exits with 1 when the last log misses a bound.",
                      .flags = {{.name = "output", .value = "CHART.png", .help = "Draws a chart"},
                                {.name = "show", .help = "Opens the logs in the window"}}},
            .settings = joined({settings, bounds, policy_settings()}),
            .run = run_trace};
}

} // namespace framelab
