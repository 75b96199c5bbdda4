#include "window/panel.hpp"

#include "core/text.hpp"
#include "window/plots.hpp"
#include "window/widgets.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <deque>
#include <optional>
#include <utility>

namespace framelab {
namespace {

constexpr float scenes_height = 40;
constexpr std::size_t stutters_offered = 100;
constexpr Duration lead_before_stutter = 1s;

struct Rates {
    double steps = 0;
    double pictures = 0;
};

/// Over the last second, or the last picture if that took longer.
Rates rates_reached(const std::deque<FrameRecord>& records) {
    Rates count;
    Duration time{};
    for (auto record = records.rbegin(); record != records.rend() && time < 1s; ++record) {
        time += record->length;
        count = {count.steps + static_cast<double>(record->steps), count.pictures + 1};
    }
    return time == 0ns ? count : Rates{count.steps / in_seconds(time), count.pictures / in_seconds(time)};
}

void begin_part(const char* id, float top, float bottom, ImGuiWindowFlags flags) {
    ImGui::SetNextWindowPos({0, top});
    ImGui::SetNextWindowSize({ui(Panel::width), std::max(bottom - top, 1.0F)});
    // The window is cleared to the panel's colour, which is far cheaper than blending it.
    ImGui::Begin(id, nullptr,
                 flags | ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove |
                     ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoBringToFrontOnFocus |
                     ImGuiWindowFlags_NoFocusOnAppearing);
}

void section_gap() {
    ImGui::Dummy({0, ui(1)});
}

} // namespace

void Panel::draw() {
    if (workspace_.panel_shown) {
        const ImVec2 screen = ImGui::GetIO().DisplaySize;
        const LiveRun* edited = workspace_.stage().edited();
        const Scene& shown = (edited == nullptr ? workspace_.solo().edited() : edited)->scene();
        // The scenes stay in reach while the rest scrolls. Each scene keeps its own place.
        begin_part("scenes", 0, ui(scenes_height), ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
        draw_scenes(shown);
        ImGui::End();
        ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {ImGui::GetStyle().WindowPadding.x, ui(2)});
        begin_part(("panel " + shown.name).c_str(), ui(scenes_height), screen.y, 0);
        ImGui::PopStyleVar();
        draw_header(shown);
        if (LiveRun* live = workspace_.stage().edited()) {
            draw_run(*live);
        } else {
            draw_actions();
        }
        ImGui::End();
    }
    browser_.draw();
    for (const std::function<void()>& action : std::exchange(actions_, {})) {
        workspace_.attempt(action);
    }
}

void Panel::ask_for_file() {
    browser_.ask("Open a screenshot, a picture, a frame log, a mesh or a recording", {},
                 [this](const Path& path) { later([this, path] { workspace_.open_file(path); }); });
}

void Panel::title(std::string_view text, Colour colour) const {
    imgui::push_font(title_font_);
    label(text, colour);
    ImGui::PopFont();
}

void Panel::draw_scenes(const Scene& shown) {
    const std::vector<const Scene*> scenes = all_scenes();
    std::vector<Button> buttons;
    buttons.reserve(scenes.size());
    for (const Scene* scene : scenes) {
        buttons.push_back({scene->name, scene->summary, scene == &shown});
    }
    if (const int pressed = button_row("scenes", buttons); pressed >= 0) {
        later([this, scene = scenes[pressed]] { workspace_.choose_scene(*scene); });
    }
}

void Panel::draw_header(const Scene& shown) {
    if (Comparison* comparison = workspace_.comparison()) {
        draw_compare(*comparison);
    } else {
        // At a fixed width, so that nothing moves when a scroll bar appears.
        ImGui::PushTextWrapPos(ui(width - 24));
        label(shown.summary, palette::muted);
        ImGui::PopTextWrapPos();
    }
}

void Panel::draw_compare(Comparison& comparison) {
    CompareView& view = comparison.view;
    section_gap();
    title("Compare");
    std::vector<Button> modes{{"Side by side", "Scroll to zoom, and drag to pan"},
                              {"Wipe", "Drag the divider"},
                              {"Flip", "Hold F to see B"},
                              {"Difference", "A heat map of each pixel's error"}};
    modes[static_cast<std::size_t>(view.mode)].lit = true;
    if (const int pressed = button_row("modes", modes); pressed >= 0) {
        view.mode = static_cast<CompareView::Mode>(pressed);
        workspace_.picture_stale = true;
    }
    if (view.mode == CompareView::Mode::difference) {
        ImGui::SetNextItemWidth(-FLT_MIN);
        if (double gain = view.gain; slider("##gain", gain, 1, 255, "gain %.0f", true)) {
            view.gain = static_cast<float>(gain);
            workspace_.picture_stale = true;
        }
    } else {
        ImGui::AlignTextToFramePadding();
        label(modes[static_cast<std::size_t>(view.mode)].help, palette::muted);
    }
    const std::size_t side = comparison.edited_side;
    const bool is_file = comparison.edited() == nullptr;
    const int pressed = button_row("sides", {{"Edit A", "", side == 0},
                                             {"Edit B", "", side == 1},
                                             {is_file ? "Use a run" : "Use a file...",
                                              "Whether the side being edited shows a run or a picture file"}});
    if (pressed == 2 && is_file) {
        later([&comparison, side] { comparison.show_run(side); });
    } else if (pressed == 2) {
        browser_.ask("A picture for this side", {".png", ".jpg", ".jpeg"}, [this, side](const Path& path) {
            later([this, side, path] { workspace_.compare_file(side, path); });
        });
    } else if (pressed >= 0) {
        comparison.edited_side = pressed;
    }
    if (const std::vector<std::string> names = comparison.differences(); !names.empty()) {
        label(shortened("• differ: " + join(names, ", "), ImGui::GetContentRegionAvail().x), palette::notice);
    }
}

void Panel::draw_run(LiveRun& live) {
    Settings settings = live.settings();
    const Comparison* comparison = workspace_.comparison();
    const auto browse = [this](const Setting& row) {
        browser_.ask(row.help, row.extensions, [this, name = row.name](const Path& path) {
            later([this, name, path] {
                if (const LiveRun* edited = workspace_.stage().edited()) {
                    Settings given = edited->settings();
                    give_file(given, name, path);
                    workspace_.edit(given);
                }
            });
        });
    };
    const SettingEditor editor{settings, comparison == nullptr ? std::vector<std::string>() : comparison->differences(),
                               live.run()->simulation().focus(), browse,
                               [this](const std::function<void()>& edit) { workspace_.attempt(edit); }};
    draw_presets(live);
    section_gap();
    if (const Trace* trace = live.run()->trace(); trace != nullptr && !settings.text("trace").empty()) {
        draw_log(*trace, settings);
    } else {
        draw_rate(editor);
    }
    ImGui::Separator();
    editor.draw_all(Place::main);
    for (const std::string& line : live.run()->simulation().status()) {
        wrapped_label(line, palette::muted);
    }
    ImGui::Separator();
    draw_actions();
    if (comparison == nullptr) {
        draw_frame_plot(workspace_.records);
        draw_reading_plot(live.run()->scene().plot, workspace_.records);
    }
    if (ImGui::CollapsingHeader("More settings")) {
        editor.draw_all(Place::more);
    }
    if (ImGui::CollapsingHeader("Timing lab")) {
        if (settings.has("policy")) {
            wrapped_label(settings.row("policy").help + '.', palette::muted);
        }
        editor.draw_all(Place::timing);
    }
    if (settings != live.settings()) {
        actions_.insert(actions_.begin(), [this, settings] { workspace_.edit(settings); });
    }
}

void Panel::draw_presets(const LiveRun& live) {
    const std::vector<Preset>& presets = live.scene().presets;
    std::vector<Button> buttons{{"default", "Every setting as it starts"}};
    for (const Preset& preset : presets) {
        const bool active = std::all_of(preset.settings.begin(), preset.settings.end(), [&](const auto& pair) {
            return live.settings().text(pair.first) == pair.second;
        });
        buttons.push_back({preset.name, preset.help, active});
    }
    ImGui::AlignTextToFramePadding();
    label("Preset");
    ImGui::SameLine(ui(70));
    if (const int pressed = button_row("presets", buttons); pressed >= 0) {
        later([this, preset = pressed == 0 ? nullptr : &presets[pressed - 1]] { workspace_.choose_preset(preset); });
    }
}

void Panel::draw_rate(const SettingEditor& editor) {
    Settings& settings = editor.settings;
    const bool comparing = workspace_.comparison() != nullptr;
    const bool differs = std::count(editor.marked.begin(), editor.marked.end(), "fps") > 0;
    const Rates reached = rates_reached(workspace_.records);
    title(differs ? "• FPS cap" : "FPS cap", differs ? palette::notice : palette::text);
    if (workspace_.paused) {
        right_label("paused", palette::notice);
    } else if (!comparing && !workspace_.records.empty()) {
        right_label(pacer_.simulated() ? fmt::format("{:.0f} simulated, {:.0f} drawn", reached.steps, reached.pictures)
                                       : fmt::format("{:.1f} fps reached", reached.steps));
    }
    Setting row = settings.row("fps");
    const std::optional<double> cap = settings.number_if_any("fps");
    ImGui::SetNextItemWidth(-FLT_MIN);
    row.whole = !cap || *cap == std::floor(*cap);
    if (double fps = cap.value_or(row.max); number_slider(row, fps, cap ? "" : "uncapped")) {
        settings.set_number("fps", fps);
    }
    tooltip("Drag it, or Ctrl-click to type a rate\n--fps N");
    std::vector<Button> caps;
    for (const char* text : {"5", "10", "20", "30", "60", "144"}) {
        caps.push_back({text, "", settings.text("fps") == text});
    }
    if (!comparing) {
        caps.push_back({"uncapped", "", !cap});
    }
    if (const int pressed = button_row("caps", caps); pressed >= 0) {
        settings.set("fps", caps[pressed].text == "uncapped" ? "0" : caps[pressed].text);
    }
    if (!comparing) {
        wrapped_label(pacer_.explanation(), pacer_.simulated() ? palette::notice : palette::muted);
        tooltip(settings.row("clock").help);
        editor.draw(settings.row("vsync"));
    }
}

void Panel::draw_log(const Trace& trace, Settings& settings) {
    title("Frame log");
    right_label(fmt::format("{:.1f} of {:.1f} s, {:.1f} fps", in_seconds(workspace_.stage().time()),
                            in_seconds(trace.statistics.total), trace.statistics.mean.value));
    label(shortened(Path(settings.text("trace")).filename(), ImGui::GetContentRegionAvail().x));
    wrapped_label(pacer_.explanation(), palette::muted);
    const std::vector<Stutter>& stutters = trace.statistics.stutters;
    const auto list = [](const char* id, const std::string& preview, const std::vector<std::string>& lines) {
        int pressed = -1;
        ImGui::SetNextItemWidth(-FLT_MIN);
        if (ImGui::BeginCombo(id, preview.c_str(), ImGuiComboFlags_HeightLarge)) {
            for (int i = 0; i < std::ssize(lines); ++i) {
                ImGui::PushID(i);
                pressed = selectable_text(lines[i]) ? i : pressed;
                ImGui::PopID();
            }
            ImGui::EndCombo();
        }
        return pressed;
    };
    std::vector<std::string> lines;
    for (const Stutter& stutter : std::span(stutters).first(std::min(stutters.size(), stutters_offered))) {
        lines.push_back(fmt::format("{:.2f} s, line {}: {:.0f} ms", in_seconds(stutter.time), stutter.line,
                                    in_milliseconds(stutter.longest)));
    }
    if (lines.empty()) {
        label("No stutters in it", palette::muted);
    } else if (const int pressed = list("##stutters", fmt::format("Play a stutter ({})", stutters.size()), lines);
               pressed >= 0) {
        later([this, time = stutters[pressed].time] {
            workspace_.play_from(time - lead_before_stutter);
            workspace_.paused = false;
        });
    }
    if (const int pressed = trace.programs.size() > 1 ? list("##programs", "Another program", trace.programs) : -1;
        pressed >= 0) {
        settings.set("process", trace.programs[pressed]);
    }
    if (button_row("close", {{"Close the log"}}) == 0) {
        settings.reset("trace");
    }
}

void Panel::draw_actions() {
    const std::array<std::function<void()>, 8> actions{[this] { workspace_.toggle_pause(); },
                                                       [this] { workspace_.step_once(); },
                                                       [this] { workspace_.play_from(0ns); },
                                                       [this] { workspace_.stage().hitch_now(); },
                                                       [this] { workspace_.toggle_compare(); },
                                                       [this] { workspace_.save_screenshot(); },
                                                       [this] { ask_for_file(); },
                                                       [this] { workspace_.keys_shown = !workspace_.keys_shown; }};
    const int first = button_row("time", {{"Pause", "Pause, or play (Space)", workspace_.paused},
                                          {"Step", "One frame on (.)"},
                                          {"Restart", "Back to frame 0 (R)"},
                                          {"Hitch now", "One long frame (H)"}});
    const int second =
        button_row("tools", {{"Compare", "Two runs side by side (C)", workspace_.comparison() != nullptr},
                             {"Screenshot", "Save the picture with its settings (F12)"},
                             {"Open...", "Anything that can be dropped on the window (O)"},
                             {"Keys", "List the keys (?)", workspace_.keys_shown}});
    if (first >= 0 || second >= 0) {
        later(actions.at(first >= 0 ? first : second + 4));
    }
    draw_screenshots();
}

void Panel::draw_screenshots() {
    if (button_row("command", {{"Copy as command", "The command line for what is on screen"}}) == 0) {
        later([this] { workspace_.copy_command(); });
    }
    const float side = std::floor((ImGui::GetContentRegionAvail().x - ui(18)) / 4);
    for (int i = 0; const Thumbnail& thumbnail : workspace_.thumbnails) {
        if (i++ % 4 != 0) {
            ImGui::SameLine();
        }
        const Size size = thumbnail.texture.size();
        ImGui::Image(imgui::texture_id(thumbnail.texture.name()),
                     {side, side * static_cast<float>(size.height) / static_cast<float>(size.width)});
        if (ImGui::IsItemClicked()) {
            later([this, path = thumbnail.path] { workspace_.open_file(path); });
        }
        tooltip(thumbnail.path.filename().string() + (workspace_.comparison() != nullptr
                                                          ? "\nClick to show it on the side being edited"
                                                          : "\nClick to go back to it"));
    }
}

} // namespace framelab
