#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "engine/desktop/offscreen.hpp"
#include "engine/platform/console.hpp"
#include "engine/run/policy_settings.hpp"
#include "modules/logs/gates.hpp"
#include "modules/logs/reports/log_chart.hpp"
#include "modules/logs/reports/log_json.hpp"
#include "modules/logs/reports/log_report.hpp"
#include "modules/logs/window/log_actions.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <deque>

namespace framelab::logs {
namespace {

std::array<const Setting*, 4> choosing_rows(const Settings& settings) {
    return {&settings[&LogChoice::process], &settings[&LogChoice::column], &settings[&LogChoice::unit],
            &settings[&LogChoice::range]};
}

/// Those that a cure's command must repeat.
std::string choosing_flags(const Call& call) {
    std::string flags;
    for (const Setting* row : choosing_rows(call.settings)) {
        flags += call.arguments.has(row->name)
                     ? fmt::format(" --{} {}", row->name, command_for_shell({call.settings.text(*row)}))
                     : "";
    }
    return flags;
}

Diagnosis diagnose(const std::string& file, const Call& call) {
    Progress progress(Progress::Shown::on_terminal);
    Diagnosis diagnosis(read_frame_log(file, call.settings.as<LogChoice>(), progress),
                        call.arguments.has("refresh") ? std::optional(call.settings.as<PresentConfig>().refresh)
                                                      : std::nullopt);
    progress.erase_line();
    print_notes(diagnosis.log.notes);
    return diagnosis;
}

std::string next_steps(const NamedLog& log, const Call& call) {
    const std::vector<Trial>& trials = log.diagnosis->cures.trials;
    std::string text = trials.empty() || log.diagnosis->presentation.refresh
                           ? ""
                           : "If that is not your screen, give its rate with --refresh.\n";
    if (const std::optional<std::size_t> better = log.diagnosis->cures.better; better && log.name != "-") {
        text += fmt::format("To watch it: framelab show {} --trace {} {}\n", scene_for_cures(call.catalog).name,
                            command_for_shell({log.name}), flags_of(trials[*better], choosing_flags(call)));
    }
    return text;
}

/// The page has all that --details has, since its reader cannot ask for more.
void write_report(OutputFile& file, bool is_page, const Document& page, std::vector<Diagnosis> diagnoses,
                  const Call& call) {
    std::deque<LogTimeline> timelines;
    std::vector<NamedLog> logs;
    for (std::size_t i = 0; i < diagnoses.size(); ++i) {
        const LogTimeline& timeline = timelines.emplace_back(std::move(diagnoses[i]));
        logs.push_back({call.arguments.operands[i], &timeline, &timeline});
    }
    Offscreen offscreen;
    const Image chart = log_chart_picture(offscreen.renderer, call.settings.as<PictureOptions>().size, logs);
    if (is_page) {
        file.write(as_html(page, encode_png(chart), encode_png(narrow_chart_picture(offscreen.renderer, logs))));
    } else {
        file.write(encode_png(chart));
    }
    file.commit();
}

void show_logs(const Call& call) {
    const Scene* scene = &call.catalog.default_scene();
    const auto playing = [&](const std::string& file) {
        Settings settings = scene->defaults();
        settings.set(&FrameOptions::trace, file);
        if (call.arguments.has("refresh")) {
            settings.assign({{"log-refresh", call.settings.text("refresh")}});
        }
        for (const Setting* row : choosing_rows(call.settings)) {
            settings.set(*row, call.settings.text(*row));
        }
        return settings;
    };
    const std::vector<std::string>& files = call.arguments.operands;
    SessionDesc desc = SessionDesc::of(*scene, playing(files[0]));
    if (files.size() > 1) {
        desc.sides.push_back({{scene, playing(files[1])}});
        desc.arrangement.edited_side = 1;
    }
    desc.paused = desc.arrangement.shows_page = true;
    call.show(desc);
}

Exit run_trace(const Call& call) {
    const std::vector<std::string>& files = call.arguments.operands;
    if (std::count(files.begin(), files.end(), "-") > (call.arguments.has("show") ? 0 : 1)) {
        fail("standard input can be read only once, so it cannot be both logs, or be opened by --show");
    }
    std::optional<OutputFile> output;
    const Path output_path = call.arguments.has("output") ? call.output("output", {".png", ".html"}) : Path();
    if (!output_path.empty()) {
        output.emplace(output_path);
    }
    std::vector<Diagnosis> diagnoses;
    diagnoses.reserve(files.size());
    std::vector<NamedLog> logs;
    logs.reserve(files.size());
    for (const std::string& file : files) {
        logs.push_back({file, &diagnoses.emplace_back(diagnose(file, call))});
    }
    const bool compares = logs.size() == 2;
    const std::vector<std::string> missed =
        call.settings.as<Gates>().missed_by(diagnoses.back(), compares ? diagnoses.data() : nullptr);

    const StepOptions steps = step_options(call.settings);
    Json json = json_of(diagnoses[0], steps, choosing_flags(call));
    if (compares) {
        json = {{"logs", {json, json_of(diagnoses[1], steps, choosing_flags(call))}},
                {"changes", json_of_changes(diagnoses[0], diagnoses[1])}};
    }
    json["missed"] = missed;
    Document gates;
    for (const std::string& gate : missed) {
        gates.push_back({Part::Kind::heading, "Missed " + gate});
    }
    const Document report = report_on(logs);
    const Document details = output || call.arguments.has("details") ? details_of(logs, steps) : Document();
    const std::string summary = as_text(report) + (compares ? "" : next_steps(logs[0], call)) +
                                (call.arguments.has("details") ? as_text(details) : "") + as_text(gates);
    if (output) {
        const Document page = in_sequence({report, gates, details, notes_on(logs)});
        write_report(*output, extension_of(output_path) == ".html", page, std::move(diagnoses), call);
    }
    call.print(json, summary);
    if (call.arguments.has("show")) {
        show_logs(call);
    }
    return missed.empty() ? Exit::success : Exit::bound_missed;
}

Command trace_command() {
    const Settings common(with_common_settings(log_settings()));
    Table settings{common[&PictureOptions::size], common[&PresentConfig::refresh]};
    settings[0].help = "Of the chart";
    settings[1].help = "The rate of the screen that the log was captured on. Without it, the rate is taken from the "
                       "log where that shows it";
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
    const Table bounds{
        bound("min-fps", &Gates::min_fps, "The least mean frame rate allowed"),
        bound("max-p99", &Gates::max_p99_ms, "The longest 99th-percentile frame time allowed, in ms"),
        bound("max-frame", &Gates::max_frame_ms,
              "The longest gap between two frames allowed, in ms; on the screen, where the log says"),
        bound("max-stutters", &Gates::max_stutters, "The most stutters allowed"),
        bound("max-worse", &Gates::max_worse_percent,
              "How many percent the second log's mean rate or 99th percentile may be worse than the first's")};
    return {.usage = {.name = "trace",
                      .operands = "LOG [AFTER]",
                      .fewest_operands = 1,
                      .most_operands = 2,
                      .summary = "Says whether and why a game's frame log stutters, and tries cures on it. Given two, "
                                 "it says what changed. A log named - is standard input. "
                                 "Exits with 1 when the last log misses a bound.",
                      .flags = {{.name = "output",
                                 .value = "FILE",
                                 .help = "Writes a chart as .png, or the whole report as one .html page"},
                                {.name = "details",
                                 .help = "Adds every figure, each stutter and the step policies to the summary"},
                                {.name = "show", .help = "Opens the logs in the window"}}},
            .settings = joined({settings, bounds, policy_settings()}),
            .run = run_trace};
}

} // namespace

std::vector<Command> commands(const Catalog& /*catalog*/) {
    return {trace_command()};
}

} // namespace framelab::logs
