#include "window/panel/log_panel.hpp"

#include "window/gui/widgets.hpp"
#include "window/timeline/log_lanes.hpp"

namespace framelab {
namespace {

constexpr std::size_t most_offered = 100;

void play(Actions& actions, const LogTimeline& trace, Duration time) {
    actions.later([&actions, from = run_up_to(trace, time)] { actions.workspace.run_again(from); });
}

void draw_findings(Actions& actions, const LogTimeline& trace) {
    if (trace.findings.empty()) {
        wrapped_label(trace.verdict);
    }
    for (const Finding& finding : trace.findings) {
        wrapped_label(finding.text, palette::notice);
        if (button_row(finding.kind.c_str(),
                       {{fmt::format("Play it, at {:.2f} s", in_seconds(finding.time)), finding.advice}}) == 0) {
            play(actions, trace, finding.time);
        }
    }
    if (!trace.findings.empty()) {
        wrapped_label(trace.findings[0].advice, palette::muted);
    }
    std::vector<Button> stutters;
    for (const Stutter& stutter :
         std::span(trace.statistics.stutters).first(std::min(trace.statistics.stutters.size(), most_offered))) {
        stutters.push_back(
            {fmt::format("{:.2f} s: {:.0f} ms, cause {}", in_seconds(stutter.time), in_milliseconds(stutter.longest),
                         cause_names.at(static_cast<std::size_t>(trace.causes.of(trace.log, stutter))))});
    }
    if (const int pressed = stutters.size() > 1 ? drop_down("Play a stutter", stutters) : -1; pressed >= 0) {
        play(actions, trace, trace.statistics.stutters[pressed].time);
    }
}

} // namespace

void draw_log_panel(Actions& actions, Settings& settings) {
    const LogTimeline& trace = *actions.workspace.session().edited().run().log();
    title("Frame log");
    right_label(fmt::format("{:.1f} s, {:.1f} fps", in_seconds(trace.statistics.total), trace.statistics.mean.value));
    label(shortened(Path(settings.as<FrameOptions>().trace).filename(), ImGui::GetContentRegionAvail().x));
    draw_findings(actions, trace);

    std::vector<Button> cures;
    const std::vector<Trial> trials = cures_for(trace.workload, settings.as<Machine>().refresh);
    std::transform(trials.begin(), trials.end(), std::back_inserter(cures), [&](const Trial& trial) {
        return Button{trial.name, "The log's own work on a simulated machine", settings.matches(trial.settings())};
    });
    if (const int pressed = trace.log.sampled ? -1 : drop_down("Try a cure", cures); pressed >= 0) {
        settings.assign(trials[pressed].settings());
    }
    std::vector<Button> streams;
    for (const FrameLog::Stream& stream :
         std::span(trace.log.streams).first(std::min(trace.log.streams.size(), most_offered))) {
        streams.push_back({stream.describe()});
    }
    if (const int pressed = streams.size() > 1 ? drop_down("Another stream", streams) : -1; pressed >= 0) {
        const FrameLog::Stream& stream = trace.log.streams[pressed];
        settings.set(&LogChoice::process, !stream.swap_chain.empty() ? stream.swap_chain
                                          : !stream.id.empty()       ? stream.id
                                                                     : stream.name);
    }
    if (button_row("close", {{"Close the log"}}) == 0) {
        settings.assign({{"trace", ""}, {"process", ""}, {"range", ""}});
    }
}

} // namespace framelab
