#include "core/text.hpp"
#include "offscreen.hpp"
#include "run/policy_settings.hpp"
#include "trace_chart.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <optional>

namespace framelab {
namespace {

constexpr std::size_t stutters_listed = 10;

Json trace_json(const FrameLog& log, const LogStatistics& statistics, const PolicyOutcomes& outcomes) {
    const std::optional<Duration> own_error = own_animation_error(log);
    Json json{{"format", log.format},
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
              {"policies", Json::array()},
              {"log_animation_error_ms", own_error ? Json(in_milliseconds(*own_error)) : Json()},
              {"notes", log.notes}};
    for (const FrameLog::Program& program : log.programs) {
        json["processes"].push_back({{"name", program.name}, {"frames", program.frames}});
    }
    for (std::size_t i = 0; i < reported_percentiles.size(); ++i) {
        json["percentiles_ms"]["p" + print_number(reported_percentiles[i])] =
            in_milliseconds(statistics.percentiles[i]);
    }
    for (const Stutter& stutter : statistics.stutters) {
        json["stutters"].push_back({{"time", in_seconds(stutter.time)},
                                    {"line", stutter.line},
                                    {"frames", stutter.frames},
                                    {"longest_ms", in_milliseconds(stutter.longest)}});
    }
    for (std::size_t i = 0; i < outcomes.size(); ++i) {
        json["policies"].push_back({{"name", policy_names[i]},
                                    {"animation_error_ms", in_milliseconds(outcomes[i].mean_error)},
                                    {"worst_error_ms", in_milliseconds(outcomes[i].worst_error)},
                                    {"lag_ms", in_milliseconds(outcomes[i].lag)},
                                    {"dropped_time", in_seconds(outcomes[i].dropped)}});
    }
    return json;
}

std::string trace_summary(const FrameLog& log, const LogStatistics& statistics, const PolicyOutcomes& outcomes) {
    std::string text = fmt::format(
        "{}{}{}\n{} in {:.2f} s, {:.2f} fps; {} skipped\n\nFrame time ", log.format, log.process.empty() ? "" : ", ",
        log.process, counted(log.frames.size(), log.sampled ? "sample" : "frame"), in_seconds(statistics.total),
        statistics.mean.value, counted(log.skipped_rows, "row"));
    for (std::size_t i = 0; i < reported_percentiles.size(); ++i) {
        text += fmt::format(" p{} {:.2f} ", print_number(reported_percentiles[i]),
                            in_milliseconds(statistics.percentiles[i]));
    }
    text += fmt::format(
        " longest {:.2f} ms\n1% low      percentile {:.2f}  mean {:.2f}  integral {:.2f} fps\n\nStutters: {}\n",
        in_milliseconds(statistics.longest), statistics.low_percentile.value, statistics.low_mean.value,
        statistics.low_integral.value, statistics.stutters.size());
    for (const Stutter& stutter :
         std::span(statistics.stutters).first(std::min(stutters_listed, statistics.stutters.size()))) {
        text += fmt::format("  at {:.2f} s, line {}: {} slow, the longest {:.1f} ms\n", in_seconds(stutter.time),
                            stutter.line, stutter.frames, in_milliseconds(stutter.longest));
    }
    text += statistics.stutters.size() > stutters_listed ? "  and more, which --json lists\n" : "";
    text +=
        fmt::format("\nAnimation error in ms, against {}:\n  {:14}{:>9}{:>9}{:>9}{:>9}\n",
                    log.has_display_times ? "the log's display times" : "frame times, as the log has no display times",
                    "policy", "mean", "worst", "lag", "dropped");
    for (std::size_t i = 0; i < outcomes.size(); ++i) {
        text += fmt::format("  {:14}{:9.3f}{:9.2f}{:9.2f}{:9.1f}\n", policy_names[i],
                            in_milliseconds(outcomes[i].mean_error), in_milliseconds(outcomes[i].worst_error),
                            in_milliseconds(std::chrono::round<std::chrono::microseconds>(outcomes[i].lag)),
                            in_milliseconds(outcomes[i].dropped));
    }
    if (const std::optional<Duration> own = own_animation_error(log)) {
        text += fmt::format("  {:14}{:9.3f}  as PresentMon measured it\n", "the log's own", in_milliseconds(*own));
    }
    return text;
}

Exit run_trace(const Call& call) {
    std::optional<OutputFile> chart;
    if (call.arguments.has("output")) {
        chart.emplace(png_output(call));
    }
    const Path path = call.arguments.operands[0];
    Progress progress(Progress::Shown::on_terminal);
    const FrameLog log = read_frame_log(path, call.settings.as<FrameOptions>().process, progress);
    const LogStatistics statistics = statistics_of(log);
    PolicyOutcomes outcomes;
    for (std::size_t i = 0; i < outcomes.size(); ++i) {
        auto options = step_options(call.settings);
        options.policy = static_cast<Policy>(i);
        outcomes[i] = replay(log, options);
    }
    if (chart) {
        const std::string title = path.filename().string() + (log.process.empty() ? "" : " · " + log.process);
        Offscreen offscreen;
        save_png(draw_trace_chart(offscreen.renderer, call.settings.as<PictureOptions>().size, title, log, statistics,
                                  outcomes),
                 *chart);
    }
    progress.erase_line();
    print_notes(log.notes);
    call.print(call.arguments.has("json") ? trace_json(log, statistics, outcomes) : Json(),
               trace_summary(log, statistics, outcomes));
    return Exit::success;
}

} // namespace

Command trace_command() {
    const Settings common(with_common_settings({}));
    Table settings{common[&FrameOptions::process], common[&PictureOptions::size], common[&Machine::refresh]};
    settings[1].help = "Of the chart";
    settings[0].common = settings[1].common = false;
    settings = joined({settings, policy_settings()});
    return {.usage = {.name = "trace",
                      .operands = "LOG.csv",
                      .fewest_operands = 1,
                      .most_operands = 1,
                      .summary = "Analyses a game's frame log, and tries every step policy on it. It reads PresentMon "
                                 "1 and 2, OCAT, CapFrameX, MangoHud, "
                                 "framelab's own CSV, and a bare column of milliseconds.",
                      .flags = {{.name = "output", .value = "CHART.png", .help = "Draws a chart"}}},
            .settings = settings,
            .run = run_trace};
}

} // namespace framelab
