#include "window/timeline/transport.hpp"

#include "engine/platform/system.hpp"
#include "engine/ui/widgets.hpp"
#include "window/model/navigation.hpp"
#include "window/panel/setting_editor.hpp"

namespace framelab {
namespace {

/// A button with a picture made of marks: `<` and `>` are triangles, and `|` is a bar.
bool icon_button(const std::string& name, std::string_view marks, const std::string& help) {
    ImGui::PushID(help.c_str());
    const bool pressed = ImGui::Button("##icon", {ui(30), 0});
    ImGui::PopID();
    name_control(name);
    tooltip(help);
    const auto width_of = [](char mark) { return ui(mark == '|' ? 3 : mark == ' ' ? 2 : 8); };
    float x = (ImGui::GetItemRectMin().x + ImGui::GetItemRectMax().x) / 2;
    for (const char mark : marks) {
        x -= width_of(mark) / 2;
    }
    const float y = (ImGui::GetItemRectMin().y + ImGui::GetItemRectMax().y) / 2;
    const float half = ui(5);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const ImU32 colour = ImGui::GetColorU32(ImGuiCol_Text);
    for (x = std::round(x); const char mark : marks) {
        const float right = x + width_of(mark);
        if (mark == '|') {
            list.AddRectFilled({x, y - half}, {right, y + half}, colour);
        } else if (mark == '>') {
            list.AddTriangleFilled({x, y - half}, {right, y}, {x, y + half}, colour);
        } else if (mark == '<') {
            list.AddTriangleFilled({right, y - half}, {right, y + half}, {x, y}, colour);
        }
        x = right;
    }
    ImGui::SameLine();
    return pressed;
}

void draw_recording(Actions& actions) {
    if (actions.exporter.filming()) {
        if (button({"Stop", "Gives up the recording"})) {
            actions.later([&] { actions.exporter.stop_filming(); });
        }
    } else if (button({"Record", "Saves the looped range as a GIF or a video, at this speed\nframelab record"})) {
        ImGui::OpenPopup("record");
    }
    ImGui::SameLine();
    if (ImGui::BeginPopup("record")) {
        for (const auto& [name, ending] : {std::pair("GIF", ".gif"), {"MP4 video", ".mp4"}, {"WebM video", ".webm"}}) {
            if (ImGui::Selectable(name)) {
                actions.later([&actions, chosen = ending] { actions.exporter.film(chosen); });
            }
            name_control(name);
        }
        ImGui::EndPopup();
    }
}

void slow_motion_slider(Settings& settings, float width) {
    const Setting& row = settings[&PlayOptions::playback];
    double speed = settings.value(row).number;
    ImGui::SetNextItemWidth(width);
    if (slider("##playback", speed, row.min, row.max, width < ui(110) ? "%.2f×" : "playback %.2f×", true)) {
        settings.set(row, speed);
    }
    name_control(row.label);
    tooltip(help_of(row));
    reset_on_right_click(settings, row, ImGui::GetItemRectMin());
}

/// The picture gives the run's own rate, since a screenshot must not depend on the computer. This is the computer's.
void draw_pace(const Workspace& workspace, const Pacer& pacer, double drawn, float right) {
    const Pacer::Options pacing = workspace.playback().pacing();
    // A simulation whose work takes time misses the cap by itself.
    const bool skips = pacer.simulated() && workspace.session().follows_a_clock() &&
                       !workspace.single_run().simulation().work() && drawn < 0.95 * pacing.cap * pacing.playback;
    const std::string rate = fmt::format("{:.{}f} fps", drawn, drawn < 9.95 ? 1 : 0);
    const std::string remark = skips ? fmt::format("the rest of the {:.4g} are only simulated", pacing.cap) : "";
    const float room = right - ImGui::GetCursorPosX();
    const float remark_width = ImGui::CalcTextSize(remark.c_str()).x + ui(8);

    imgui::push_font(gui_font(Font::title));
    const std::string text = room > ImGui::CalcTextSize("144 fps drawn").x ? rate + " drawn" : rate;
    const float width = ImGui::CalcTextSize(text.c_str()).x;
    ImGui::PopFont();
    const bool has_remark = skips && room > width + remark_width + ui(12);
    ImGui::SetCursorPosX(right - width - (has_remark ? remark_width : 0));
    ImGui::BeginGroup();
    ImGui::AlignTextToFramePadding();
    title(text, skips ? palette::notice : palette::text);
    if (has_remark) {
        ImGui::SameLine(0, ui(8));
        label(remark, palette::muted);
    }
    ImGui::EndGroup();
    tooltip(fmt::format("How many pictures this computer draws in a second. {}\n\n{}", pacer.explanation(),
                        help_of(workspace.settings()[&PlayOptions::clock])));
    ImGui::SameLine();
}

} // namespace

void draw_transport(Actions& actions, const Layout& layout, const Pacer& pacer, double drawn) {
    Workspace& workspace = actions.workspace;
    Chrome& chrome = actions.chrome;
    begin_part("transport", layout.transport, {8, 6});
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {ui(4), 0});
    const bool has_cap = layout.panel.height == 0 && !workspace.session().edited().picture &&
                         workspace.session().edited().run().trace() == nullptr;
    const bool has_menu = layout.panel.height == 0 && !workspace.state().presenting;
    // A page cannot run ffmpeg.
    const bool has_recording = (workspace.playback().looped() && !is_in_browser) || actions.exporter.filming();
    const bool narrow = static_cast<float>(layout.transport.width) < ui(has_cap ? 640 : 440);

    ImGui::BeginDisabled(workspace.session().journals().empty());
    if (icon_button("Restart", "|<<", "Restart (R)")) {
        actions.later([&] { restart(workspace); });
    }
    if (icon_button("Back", "<|", "One frame back (,)")) {
        actions.later([&] { workspace.playback().step_back(); });
    }
    if (icon_button("Pause", workspace.playback().is_paused() ? ">" : "| |", "Pause, or play (Space)")) {
        actions.later([&] { workspace.playback().set_paused(!workspace.playback().is_paused()); });
    }
    if (icon_button("Step", "|>", "One frame on (.)")) {
        actions.later([&] { workspace.playback().step_forward(); });
    }
    if (has_recording) {
        draw_recording(actions);
    }
    // With no panel to offer it in, a student's code would seem lost.
    const bool has_offer = layout.panel.height == 0 && workspace.editable_panes() > 0 &&
                           workspace.notebook.offers(workspace.scene(), workspace.settings()) > 0;
    if (has_offer) {
        if (button({narrow ? "My code" : "Bring back my code", "Shows the code that you typed for this lesson", true,
                    "Bring back my code"})) {
            actions.later([&] { take_offered_code(workspace); });
        }
        ImGui::SameLine();
    } else if (!narrow || !(has_recording || has_cap)) {
        if (button({"Hitch", "One long frame, now (H)\n--hitch AT:MS"})) {
            actions.later([&] { hitch_now(workspace); });
        }
        ImGui::SameLine();
    }
    Settings settings = workspace.settings();
    const bool shows_cap = has_cap && !(narrow && (has_recording || has_offer));
    const bool shows_speed = !has_offer && (!narrow || !shows_cap);
    const float right = ImGui::GetWindowWidth() - ui(has_menu ? 70 : 10);
    const float room = right - ImGui::GetCursorPosX() - ui(narrow ? 62 : 120);
    const float width = std::clamp(shows_cap && shows_speed ? (room - ui(4)) / 2 : room, ui(40), ui(170));
    if (shows_cap) {
        cap_slider(settings, workspace, width);
        ImGui::SameLine();
    }
    if (shows_speed && !workspace.session().edited().picture) {
        slow_motion_slider(settings, width);
        ImGui::SameLine();
    }
    ImGui::EndDisabled();
    actions.edit(settings);
    if (drawn > 0) {
        draw_pace(workspace, pacer, drawn, right);
    }

    if (has_menu) {
        ImGui::SetCursorPosX(ImGui::GetWindowWidth() - ui(64));
        if (button({"Menu", "Shows the panel (Tab)"}, ui(56))) {
            chrome.panel_toggled = !chrome.panel_toggled;
        }
    }
    ImGui::PopStyleVar();
    ImGui::End();
}

} // namespace framelab
