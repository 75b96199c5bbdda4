#include "window/lecture/pager.hpp"

#include "engine/ui/widgets.hpp"
#include "window/model/lecturing.hpp"
#include "window/model/navigation.hpp"

namespace framelab {
namespace {

constexpr const char* list_id = "stops";
/// A finger needs rows this tall.
constexpr float row_height = 28;

/// In pages with no scroll bar, and in as many columns as fit, so that a finger can reach every stop.
void draw_list(Actions& actions, const OpenLecture& lecture) {
    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    ImGui::SetNextWindowPos({screen.x / 2, screen.y / 2}, ImGuiCond_Always, {0.5, 0.5});
    if (!ImGui::BeginPopup(list_id, ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoScrollbar)) {
        return;
    }
    struct Row {
        std::string text{};
        std::optional<std::size_t> stop{}; ///< none for a chapter's heading
    };
    const auto rows_fitting = static_cast<std::size_t>(std::max(screen.y / ui(row_height) - 3, 2.0F));
    std::vector<Row> rows;
    std::size_t present_row = 0;
    std::string chapter;
    for (std::size_t index = 0; const Stop& stop : lecture.content->stops) {
        if (std::exchange(chapter, stop.chapter) != stop.chapter) {
            // A heading does not end a column.
            rows.resize(rows.size() + ((rows.size() + 1) % rows_fitting == 0 ? 1 : 0));
            rows.push_back({chapter});
        }
        present_row = index == lecture.place ? rows.size() : present_row;
        rows.push_back({fmt::format("{}  {}", index + 1, stop.title), index});
        ++index;
    }
    const float width = std::min(ui(310), screen.x - ui(32));
    const std::size_t per_page = rows_fitting * static_cast<std::size_t>(std::max((screen.x - ui(24)) / width, 1.0F));
    const auto pages = static_cast<int>((rows.size() + per_page - 1) / per_page);
    int& page = *ImGui::GetStateStorage()->GetIntRef(ImGui::GetID("page"));
    page = ImGui::IsWindowAppearing() ? static_cast<int>(present_row / per_page) : std::min(page, pages - 1);

    const ImVec2 origin = ImGui::GetCursorPos();
    for (std::size_t at = 0, row = page * per_page; at < per_page && row < rows.size(); ++at, ++row) {
        const std::size_t column = at / rows_fitting;
        const ImVec2 corner(origin.x + width * static_cast<float>(column),
                            origin.y + ui(row_height) * static_cast<float>(at % rows_fitting));
        const std::optional<std::size_t> stop = rows[row].stop;
        if (stop) {
            ImGui::SetCursorPos(corner);
            ImGui::PushID(static_cast<int>(row));
            if (ImGui::Selectable("##stop", stop == lecture.place, 0, {width - ui(12), ui(row_height - 8)})) {
                actions.later([&actions, stop] { go_to_stop(actions.workspace, *stop); });
            }
            ImGui::PopID();
            name_control(fmt::format("Stop {}", *stop + 1));
        }
        ImGui::SetCursorPos({corner.x, corner.y + ui(2)});
        label(shortened(rows[row].text, width - ui(16)), stop ? palette::text : palette::notice);
    }
    ImGui::SetCursorPos(
        {origin.x, origin.y + ui(row_height) * static_cast<float>(std::min(rows_fitting, rows.size()))});
    if (button({"Close", "", false, "Close the list"}, ui(90))) {
        ImGui::CloseCurrentPopup();
    }
    if (pages > 1) {
        ImGui::SameLine();
        page = button({fmt::format("More ({} of {})", page + 1, pages), "", false, "More stops"}, ui(150))
                   ? (page + 1) % pages
                   : page;
    }
    ImGui::EndPopup();
}

/// True when `way_out` is pressed.
bool draw_buttons(Actions& actions, const Button& way_out) {
    Workspace& workspace = actions.workspace;
    const std::optional<OpenLecture>& lecture = workspace.state().lecture;
    const int pressed = button_row(
        "pager", {{"Previous", "Page Up"},
                  {"Next", "Page Down", !lecture || lecture->place + 1 < lecture->content->stops.size()},
                  lecture ? Button{fmt::format("{} of {}", lecture->place + 1, lecture->content->stops.size()),
                                   "Lists the stops", false, "Stops"}
                          : Button{"Tour", "Starts the built-in tour"},
                  way_out});
    if (pressed == 0 || pressed == 1) {
        actions.later([&workspace, pressed] { turn_page(workspace, pressed == 1); });
    } else if (pressed == 2 && lecture) {
        ImGui::OpenPopup(list_id);
    } else if (pressed == 2) {
        actions.later([&workspace] { start_lecture(workspace, built_in_tour(app_catalog())); });
    }
    if (lecture) {
        draw_list(actions, *lecture);
    }
    return pressed == 3;
}

} // namespace

void draw_pager(Actions& actions, Rect place) {
    if (place.height == 0) {
        return;
    }
    begin_part("pager", place, {8, 3});
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding,
                        {0, (static_cast<float>(place.height) - ui(6) - ImGui::GetTextLineHeight()) / 2});
    if (draw_buttons(actions, {"Leave", "Stops presenting, and shows the panel (Esc)"})) {
        actions.later([&actions] {
            set_presenting(actions.workspace, false);
            actions.chrome.full_screen = false;
        });
    }
    ImGui::PopStyleVar();
    ImGui::End();
}

void draw_pager_in_panel(Actions& actions) {
    Workspace& workspace = actions.workspace;
    if (!workspace.state().lecture) {
        if (button_row("tour", {{"Take the tour",
                                 "A short course, with a sentence on what to watch at each stop\nframelab lecture",
                                 false, "Tour"}}) == 0) {
            actions.later([&workspace] { start_lecture(workspace, built_in_tour(app_catalog())); });
        }
    } else if (draw_buttons(
                   actions,
                   {"End", workspace.state().lecture->origin.empty()
                               ? "Closes the lecture, and keeps the scene"
                               : "Closes the lecture, and goes back to the moment that it was started from"})) {
        actions.later([&workspace] { end_lecture(workspace); });
    }
}

} // namespace framelab
