#include "window/lecture/stop_dialog.hpp"

#include "engine/core/text.hpp"
#include "engine/ui/widgets.hpp"

namespace framelab {

void StopDialog::open() {
    if (const std::optional<OpenLecture>& lecture = actions_.workspace.state().lecture;
        lecture && !lecture->content->file.empty()) {
        file_ = lecture->content->file.string();
    }
    // A comparison is stored as a screenshot, which should be of the moment that the user chose.
    if (actions_.workspace.session().is_comparison()) {
        actions_.later([this] { actions_.workspace.playback().set_paused(true); });
    }
    opening_ = true;
}

void StopDialog::draw() {
    if (std::exchange(opening_, false)) {
        ImGui::OpenPopup("stop");
    }
    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    ImGui::SetNextWindowPos({screen.x / 2, screen.y / 2}, ImGuiCond_Always, {0.5, 0.5});
    ImGui::SetNextWindowSize({std::min(ui(480), screen.x), 0});
    if (!ImGui::BeginPopup("stop", ImGuiWindowFlags_NoMove)) {
        return;
    }
    title("Add as a stop");
    wrapped_label(actions_.workspace.playback().is_paused() ? "The stop will open paused on this very frame."
                                                            : "The stop will play these settings from the start.",
                  palette::muted);
    bool entered = false;
    for (const auto& [name, text] : {std::pair("Title", &title_), {"Caption", &caption_}, {"File", &file_}}) {
        ImGui::AlignTextToFramePadding();
        label(name);
        ImGui::SameLine(ui(80));
        if (text == &title_ && ImGui::IsWindowAppearing()) {
            ImGui::SetKeyboardFocusHere();
        }
        ImGui::SetNextItemWidth(-FLT_MIN);
        entered = text_field(fmt::format("##{}", name).c_str(), *text) || entered;
        name_control(name);
    }
    const int pressed = button_row("answer", {{"Cancel"}, {"Add", "", true, "Add the stop"}});
    if (pressed == 1 || entered) {
        // After an error, the fields still hold what was typed.
        actions_.later([this] {
            const Path file = extension_of(file_).empty() ? file_ + ".md" : file_;
            actions_.exporter.add_stop(file, trim(title_).empty() ? actions_.workspace.scene().title : title_,
                                       caption_);
            title_ = caption_ = "";
        });
    }
    if (pressed >= 0 || entered) {
        ImGui::CloseCurrentPopup();
    }
    ImGui::EndPopup();
}

} // namespace framelab
