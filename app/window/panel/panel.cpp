#include "window/panel/panel.hpp"

#include "engine/core/text.hpp"
#include "engine/platform/system.hpp"
#include "engine/ui/widgets.hpp"
#include "window/lecture/pager.hpp"
#include "window/model/lecturing.hpp"
#include "window/model/navigation.hpp"

namespace framelab {
namespace {

class PanelControls final : public Controls {
public:
    void text(const std::string& line) override { wrapped_label(line, palette::muted); }
    bool button(const std::string& text, const std::string& help) override {
        return button_row("scene", {{text, help}}) == 0;
    }
};

/// Where there are only a few, the tour shows them, and the panel folds them away.
bool relies_on_presets(const Scene& scene) {
    return scene.presets.size() >= 4;
}

} // namespace

void Panel::draw(Rect place, float swiped, double render_scale) {
    render_scale_ = render_scale;
    if (place.height == 0) {
        return;
    }
    // The scenes stay in reach while the rest scrolls. Each scene keeps its own place.
    begin_part("panel", place, {14, 10});
    ImGui::PushClipRect(ImGui::GetWindowPos(),
                        {static_cast<float>(place.x + place.width), static_cast<float>(place.y + place.height)}, false);
    draw_scenes(place.width == static_cast<int>(ImGui::GetIO().DisplaySize.x) && place.y == 0);
    if (workspace_.state().lecture || !workspace_.session().is_comparison()) {
        draw_pager_in_panel(actions_);
    }
    // A finger has no Ctrl+Z. Its buttons stand under all that scrolls, so that an undo does not move them.
    const float footer = pointer_is_a_finger() ? ImGui::GetFrameHeight() + ui(14) : 0;
    ImGui::SetCursorPosX(0);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {ui(14), ui(2)});
    imgui::begin_padded_child(
        workspace_.scene().name.c_str(),
        {static_cast<float>(place.width), static_cast<float>(place.height) - ImGui::GetCursorPosY() - footer});
    ImGui::PopStyleVar();
    if (present_stop(workspace_) != nullptr || !workspace_.session().is_comparison()) {
        draw_sentence(static_cast<float>(place.width));
    }
    if (workspace_.session().is_comparison()) {
        draw_compare();
    }
    if (!workspace_.session().edited().picture) {
        draw_run();
    } else {
        draw_tools();
    }
    if (swiped != 0) {
        ImGui::SetScrollY(ImGui::GetScrollY() - swiped);
    }
    ImGui::EndChild();
    if (const int pressed = footer > 0 ? button_row("history", {{"Undo"}, {"Redo"}}) : -1; pressed >= 0) {
        actions_.later([this, pressed] { pressed == 0 ? workspace_.undo() : workspace_.redo(); });
    }
    ImGui::PopClipRect();
    ImGui::End();
}

void Panel::draw_sentence(float width) {
    // At a fixed width, so that nothing moves when a scroll bar appears.
    const float top = ImGui::GetCursorPosY();
    ImGui::PushTextWrapPos(width - ui(24));
    if (const Stop* stop = present_stop(workspace_)) {
        title(stop->title);
        label(stop->text);
    } else if (!workspace_.settings().as<FrameOptions>().trace.empty()) {
        label("A game's log sets the frames of this scene.", palette::muted);
    } else {
        const Preset* preset = matching_preset(workspace_.scene(), workspace_.settings());
        label(preset != nullptr ? preset->help : workspace_.scene().summary, palette::muted);
    }
    ImGui::PopTextWrapPos();
    // And at one height while a slider is dragged, which may leave a preset and so change the sentence.
    sentence_height_ = ImGui::IsAnyItemActive() ? sentence_height_ : ImGui::GetCursorPosY() - top;
    ImGui::SetCursorPosY(top + sentence_height_);
}

void Panel::draw_scenes(bool can_close) {
    std::vector<Button> buttons;
    const std::vector<Scene>& scenes = workspace_.catalog().scenes();
    buttons.reserve(scenes.size() + 1);
    for (const Scene& scene : scenes) {
        buttons.push_back({scene.topic, fmt::format("{}\nframelab show {}", scene.title, scene.name),
                           &scene == &workspace_.scene(), scene.name});
    }
    if (can_close) {
        buttons.push_back({"Hide the panel", "", false, "Hide"});
    }
    if (const int pressed = button_row("scenes", buttons); pressed == std::ssize(scenes)) {
        chrome_.panel_toggled = false;
    } else if (pressed >= 0) {
        actions_.later([this, &scene = scenes[pressed]] { choose_scene(workspace_, scene); });
    }
}

void Panel::draw_compare() {
    const Session& session = workspace_.session();
    ImGui::AlignTextToFramePadding();
    title("Compare");
    ImGui::SameLine(ImGui::GetContentRegionAvail().x - ui(56));
    if (button({"Close", "Back to the moment that Compare was opened from (C)"}, -FLT_MIN)) {
        actions_.later([this] { toggle_compare(workspace_); });
    }
    Arrangement arranged = session.arrangement;
    std::vector<Button> modes{{"Side by side", "Scroll to zoom, and drag to pan"},
                              {"Wipe", "Drag the divider"},
                              {"Flip", "Hold F to see B"},
                              {"Difference", "A heat map of each pixel's error"}};
    modes[static_cast<std::size_t>(arranged.look.mode)].lit = true;
    if (const int pressed = button_row("modes", modes); pressed >= 0) {
        arranged.look.mode = static_cast<CompareMode>(pressed);
    }
    if (arranged.look.mode == CompareMode::difference) {
        ImGui::SetNextItemWidth(-FLT_MIN);
        static_cast<void>(slider("##gain", arranged.look.gain, 1, 255, "gain %.0f", true));
        name_control("Gain");
        tooltip("Multiplies each pixel's error\nframelab diff --gain N");
    } else {
        ImGui::AlignTextToFramePadding();
        label(modes[static_cast<std::size_t>(arranged.look.mode)].help, palette::muted);
    }
    const std::size_t side = arranged.edited_side;
    const bool is_file = session.edited().picture != nullptr;
    const int pressed = button_row("sides", {{"Edit A", "", side == 0},
                                             {"Edit B", "", side == 1},
                                             {is_file ? "Use a run" : "Use a file...",
                                              "Whether the side being edited shows a run or a picture file"}});
    if (pressed == 2 && is_file) {
        actions_.later([this, side] { compare_picture(workspace_, side, nullptr); });
    } else if (pressed == 2) {
        actions_.ask_for_file({"A picture for this side", {".png", ".jpg", ".jpeg"}}, [this, side](const Path& path) {
            compare_picture(workspace_, side, read_picture_file(app_catalog(), path));
        });
    } else if (pressed >= 0) {
        arranged.edited_side = pressed;
    }
    if (arranged.look != session.arrangement.look || arranged.edited_side != side) {
        actions_.later([this, arranged] { workspace_.arrange(arranged); });
    }
    std::vector<std::string> names;
    for (const Setting* row : session.differences()) {
        names.push_back(row->name);
    }
    if (const std::string line = "• differ: " + join(names, ", "); is_file && !names.empty()) {
        wrapped_label(line, palette::notice);
    } else {
        // One line whatever it holds, so that a slider does not move as it is dragged.
        label(names.empty() ? "" : shortened(line, ImGui::GetContentRegionAvail().x), palette::notice);
    }
}

void Panel::draw_run() {
    const Session& session = workspace_.session();
    const Run& run = session.edited().run();
    Settings settings = workspace_.settings();
    const auto browse = [this](const Setting& row) {
        actions_.ask_for_file({row.help, row.extensions}, [this, &row, &scene = workspace_.scene()](const Path& path) {
            give_file(workspace_, scene, row, path);
        });
    };
    const SettingEditor editor{settings, run.simulation(), session.differences(), browse,
                               [this](const std::function<void()>& edit) { workspace_.messages.attempt(edit); }};
    if (relies_on_presets(workspace_.scene())) {
        draw_presets();
    }
    ImGui::Dummy({0, ui(1)});
    draw_pages(Page::Slot::above_settings, settings);
    if (const Setting& cap = settings[&FrameOptions::cap]; cap.applies(settings)) {
        draw_rate(editor);
    }
    ImGui::Separator();
    editor.draw_all(Place::main);
    for (const SceneKey& key : workspace_.scene().keys) {
        const std::string help = fmt::format("{} ({:c})", key.help, std::toupper(key.letter));
        if (!key.button.empty() && button_row(key.button.c_str(), {{key.button, help}}) == 0) {
            actions_.later([this, &key] { press_scene_key(workspace_, key); });
        }
    }
    if (PanelControls controls; &workspace_.scene() == &run.scene()) {
        actions_.stage.view(session).add_controls(run, controls, settings);
    }
    draw_code_offer();
    draw_pages(Page::Slot::below_settings, settings);
    ImGui::Separator();
    draw_tools();
    draw_more(editor);
    actions_.edit(settings);
}

void Panel::draw_pages(Page::Slot slot, Settings& settings) {
    for (const auto& page : actions_.pages) {
        page->add_controls(slot, settings);
    }
}

void Panel::draw_code_offer() {
    if (workspace_.editable_panes() == 0) {
        return;
    }
    if (const std::size_t offers = workspace_.notebook.offers(workspace_.scene(), workspace_.settings());
        offers > 0 &&
        button_row("offer", {{"Bring back my code",
                              offers == 1 ? "Shows the code that you typed for this lesson"
                                          : "Shows each version that you typed for this lesson in turn"}}) == 0) {
        actions_.later([this] { take_offered_code(workspace_); });
    }
}

void Panel::draw_presets() {
    const std::vector<Preset>& presets = workspace_.scene().presets;
    const Preset* present = matching_preset(workspace_.scene(), workspace_.settings());
    std::vector<Button> buttons{{"The defaults", "Every setting as it starts"}};
    for (const Preset& preset : presets) {
        buttons.push_back({preset.title, fmt::format("{}\n--preset {}", preset.help, preset.name), &preset == present});
    }
    if (const int pressed = drop_down("Presets", buttons); pressed >= 0) {
        actions_.later(
            [this, preset = pressed == 0 ? nullptr : &presets[pressed - 1]] { choose_preset(workspace_, preset); });
    }
}

void Panel::draw_rate(const SettingEditor& editor) {
    Settings& settings = editor.settings;
    const Setting& row = settings[&FrameOptions::cap];

    title(editor.is_marked(row) ? "• FPS cap" : "FPS cap", editor.is_marked(row) ? palette::notice : palette::text);
    if (workspace_.playback().is_paused()) {
        right_label("paused", palette::notice);
    } else if (workspace_.session().is_replaying() || workspace_.playback().looped()) {
        right_label("replaying", palette::notice);
    } else if (render_scale_ < 1) {
        right_label(fmt::format("resolution {:.0f}%", 100 * render_scale_), palette::muted);
        tooltip(help_of(settings[&PlayOptions::render_scale]));
    }
    cap_slider(settings, workspace_, -FLT_MIN);
    std::vector<Button> caps;
    const Monitor& monitor = workspace_.monitor();
    const std::vector<double> steps = cap_steps(monitor);
    for (const double cap : steps) {
        const std::string text = print_number(cap);
        caps.push_back(
            {cap == 0 ? "no cap" : text,
             fmt::format("{}Up and Down step through these\n--fps {}",
                         monitor.refresh && cap == monitor.smooth_cap().value ? "This rate is smooth on your screen. "
                                                                              : "",
                         text),
             settings.text(row) == text});
    }
    if (const int pressed = button_row("caps", caps); pressed >= 0) {
        settings.set(row, print_number(steps.at(pressed)));
    }
    if (monitor.refresh) {
        // Always one line, so that nothing below it moves as the cap is dragged.
        const std::optional<Hertz> cap = settings.as<FrameOptions>().cap;
        const bool is_uneven = cap && !monitor.shows_evenly(cap->period());
        label(fmt::format("{} {:.5g} Hz", is_uneven ? "Does not divide your screen's" : "Your screen refreshes at",
                          monitor.refresh->value),
              is_uneven ? palette::notice : palette::muted);
        tooltip("At a cap that does not divide the refresh rate, frames stay on screen for unequal times, so even "
                "correct motion judders");
    }
}

void Panel::draw_tools() {
    const std::array<std::function<void()>, 3> tools{[this] { toggle_compare(workspace_); },
                                                     [this] { actions_.exporter.save_screenshot(); },
                                                     [this] { actions_.exporter.copy_moment(); }};
    if (const int pressed = button_row(
            "tools",
            {{"Compare", "Two runs side by side (C)\nframelab sheet", workspace_.session().is_comparison()},
             {"Screenshot", "Saves the picture with its settings (F12)\nframelab shot"},
             is_in_browser ? Button{"Copy link", "A link to this very frame, to share (Ctrl+C)"}
                           : Button{"Copy command", "The command that gives this very frame, to share (Ctrl+C)", false,
                                    "Copy as command"}});
        pressed >= 0) {
        actions_.later(tools.at(pressed));
    }
    draw_screenshots();
}

void Panel::draw_screenshots() {
    const std::deque<Gallery::Thumbnail>& thumbnails = actions_.exporter.gallery().thumbnails();
    const float side = std::floor((ImGui::GetContentRegionAvail().x - ui(18)) / 4);
    for (const Gallery::Thumbnail& thumbnail : thumbnails) {
        if (&thumbnail != &thumbnails.front()) {
            ImGui::SameLine();
        }
        const Size size = thumbnail.texture.size();
        ImGui::Image(imgui::texture_id(thumbnail.texture.name()),
                     {side, side * static_cast<float>(size.height) / static_cast<float>(size.width)});
        if (ImGui::IsItemClicked()) {
            actions_.later([this, path = thumbnail.path] { open_file(workspace_, path); });
        }
        tooltip(thumbnail.path.filename().string() + (workspace_.session().is_comparison()
                                                          ? "\nClick to show it on the side being edited"
                                                          : "\nClick to go back to it"));
    }
    if (thumbnails.size() >= 2 && button_row("last", {{"Compare the last two", "framelab diff A B --show"}}) == 0) {
        actions_.later([this] { actions_.exporter.compare_last_screenshots(); });
    }
}

bool Panel::section(const std::string& name) {
    bool& is_open = open_sections_[name];
    ImGui::SetNextItemOpen(is_open);
    is_open = ImGui::CollapsingHeader(name.c_str());
    name_control(name);
    return is_open;
}

void Panel::draw_more(const SettingEditor& editor) {
    if (!section("More")) {
        return;
    }
    const int pressed = button_row("more", {{"Open...", "Anything that can be dropped on the window (O)"},
                                            {"Present", "Full screen, laid out for an audience (P)\n--presenter"},
                                            {"Add as a stop", "Appends what is on screen to a lecture file"},
                                            {"Keys", "Lists the keys (?)", chrome_.keys_shown}});
    if (pressed == 0) {
        actions_.later([this] { actions_.ask_to_open(); });
    }
    if (pressed == 1) {
        actions_.later([this] { set_presenting(workspace_, true); });
    }
    if (pressed == 2) {
        stop_dialog_.open();
    }
    chrome_.keys_shown = chrome_.keys_shown != (pressed == 3);
    draw_pages(Page::Slot::more, editor.settings);
    if (!relies_on_presets(workspace_.scene())) {
        draw_presets();
    }
    constexpr std::array<std::pair<Place, const char*>, 5> sections{{{Place::more, "This scene"},
                                                                     {Place::light, "Light"},
                                                                     {Place::timing, "Timing lab"},
                                                                     {Place::screen, "Simulated screen"},
                                                                     {Place::window, "Window"}}};
    for (const auto& [place, name] : sections) {
        if (editor.has(place) && section(name)) {
            editor.draw_all(place);
        }
    }
}

} // namespace framelab
