#include "engine/ui/widgets.hpp"
#include "modules/logs/window/log_actions.hpp"
#include "modules/logs/window/log_page.hpp"

#include <fmt/format.h>

namespace framelab::logs {
namespace {

constexpr std::size_t most_offered = 100;

void draw_moments(PageContext& window, const LogTimeline& log) {
    std::vector<Button> moments;
    std::vector<std::size_t> frames;
    for (const Finding& finding : log.findings) {
        if (finding.kind != "spikes") {
            moments.push_back({fmt::format("{:.2f} s: {}", in_seconds(finding.time), finding.title)});
            frames.push_back(finding.frame);
        }
    }
    for (const Stutter& stutter : std::span(log.stutters).first(std::min(log.stutters.size(), most_offered))) {
        const std::string cause = stutter.cause_in_words();
        moments.push_back(
            {fmt::format("{:.2f} s: {:.0f} ms stutter{}{}", in_seconds(stutter.time),
                         in_milliseconds(stutter.longest.length), cause.empty() ? "" : ", from ", cause)});
        frames.push_back(stutter.frame);
    }
    if (const int pressed = moments.empty() ? -1 : drop_down("Play a finding", moments); pressed >= 0) {
        window.later([&window, frame = frames[pressed]] {
            play_logged_frame(window.model, window.model.session().arrangement.edited_side, frame);
        });
    }
}

void draw_cures(PageContext& window, const LogTimeline& log, const Settings& settings) {
    const std::vector<Trial>& trials = log.cures.trials;
    const auto tried = std::find_if(trials.begin(), trials.end(),
                                    [&](const Trial& trial) { return settings.matches(trial.settings()); });
    const std::vector<Button> cures = mapped(trials, [&](const Trial& trial) {
        return Button{trial.name, "Plays the log's own work on a simulated machine",
                      tried != trials.end() && &trial == &*tried};
    });
    if (const int pressed = trials.empty() ? -1 : drop_down("Try a cure", cures); pressed >= 0) {
        window.later([&window, pressed] { try_cure(window.model, pressed); });
    }
    if (tried == trials.end() || tried->as_captured) {
        return;
    }
    label("Whole log", palette::muted);
    right_label("before → after", palette::muted);
    label("Frames shown");
    right_label(fmt::format("{:.1f} → {:.1f} fps", trials[0].fps.value, tried->fps.value));
    for (const auto& [name, time] : {std::pair("Lag", &Trial::latency), {"Animation error", &Trial::animation_error}}) {
        label(name);
        right_label(fmt::format("{:.1f} → {:.1f} ms", in_milliseconds(trials[0].*time), in_milliseconds(*tried.*time)));
    }
    wrapped_label(log.cures.conclusion, palette::muted);
}

void draw_choices(const LogTimeline& log, Settings& settings) {
    const auto offered = std::span(log.log.streams).first(std::min(log.log.streams.size(), most_offered));
    const auto streams = mapped(offered, [](const FrameLog::Stream& stream) { return Button{stream.describe()}; });
    if (const int pressed = streams.size() > 1 ? drop_down("Another stream", streams) : -1; pressed >= 0) {
        const FrameLog::Stream& stream = log.log.streams[pressed];
        settings.set(&LogChoice::process, !stream.swap_chain.empty() ? stream.swap_chain
                                          : !stream.id.empty()       ? stream.id
                                                                     : stream.name);
    }
    constexpr std::array rates{"auto", "60", "75", "90", "100", "120", "144", "165", "180", "240", "360"};
    const Setting& row = settings[&LogChoice::refresh];
    const std::vector<Button> screens = mapped(rates, [&](std::string_view rate) {
        return Button{rate == "auto" ? "Captured at: as the log shows" : fmt::format("Captured at: {} Hz", rate),
                      "The screen that the log was captured on", settings.text(row) == rate};
    });
    if (const int pressed = log.log.sampled ? -1 : drop_down(row.label, screens); pressed >= 0) {
        settings.set(row, rates.at(pressed));
    }
}

} // namespace

void LogPage::add_controls(Slot slot, Settings& settings) {
    const Session& session = window_.model.session();
    const bool names_log = !settings.as<FrameOptions>().trace.empty();
    // The offer of a log stands in front where there is a simulated machine to play it on.
    const bool has_machine = settings.as<PresentConfig>().is_on();
    if (slot == Slot::above_settings && names_log && log_of(session.edited().run()) != nullptr) {
        draw_panel(settings);
    } else if (has_machine ? slot == Slot::above_settings && !session.is_comparison()
                           : slot == Slot::more && !names_log) {
        draw_offer();
    }
}

void LogPage::draw_panel(Settings& settings) {
    const LogTimeline& log = *log_of(window_.model.session().edited().run());
    title("Frame log");
    right_label(fmt::format("{:.1f} s, {:.1f} fps", in_seconds(log.statistics.total), log.statistics.mean.value));
    label(shortened(Path(settings.as<FrameOptions>().trace).filename().string(), ImGui::GetContentRegionAvail().x));
    const bool is_shown = shows_diagnosis(window_.model);
    const int pressed =
        button_row("log", {{"Diagnosis", "The verdict, the chart and the cures\nframelab trace", is_shown},
                           {"Play", "Plays the log's frames in this scene", !is_shown, "Play the log"},
                           {"Close the log"}});
    if (pressed == 2) {
        window_.later([this] { close_log(window_.model); });
    } else if (pressed >= 0) {
        window_.later([this, pressed] { show_diagnosis(window_.model, pressed == 0); });
    }
    draw_moments(window_, log);
    draw_cures(window_, log, settings);
    draw_choices(log, settings);
}

void LogPage::ask_for_log() {
    window_.ask_for_file({"A frame log", window_.model.settings()[&FrameOptions::trace].extensions},
                         [this](const Path& path) { open_log(window_.model, path); });
}

void LogPage::draw_offer() {
    const int pressed = button_row(
        "offer a log", {{"Diagnose a log...", "A frame log from PresentMon, MangoHud or another tool\nframelab trace"},
                        {"Sample log", "A frame log that the simulated machine made"}});
    if (pressed == 0) {
        window_.later([this] { ask_for_log(); });
    } else if (pressed == 1) {
        window_.later([this] { open_sample_log(window_.model); });
    }
}

} // namespace framelab::logs
