#include "window/picture_area.hpp"

#include "engine/ui/widgets.hpp"
#include "window/keys.hpp"

#include <cmath>
#include <functional>
#include <optional>

namespace framelab {
namespace {

constexpr ImGuiWindowFlags notice_flags = ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoInputs |
                                          ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoFocusOnAppearing;

/// A point at shares of an area, in ImGui's coordinates.
ImVec2 point_in(Rect area, float across, float down) {
    return {static_cast<float>(area.x) + across * static_cast<float>(area.width),
            static_cast<float>(area.y) + down * static_cast<float>(area.height)};
}

void draw_keys(const Scene& scene, const Pages& pages) {
    ImGui::PushTextWrapPos(-1);
    imgui::push_font(gui_font(Font::small));
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, ui(3)});
    // Two to a line where the window is low.
    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    const int columns = screen.y < ui(500) && screen.x > ui(600) ? 2 : 1;
    int count = 0;
    const auto line = [&](std::string_view name, std::string_view help) {
        const float left = count++ % columns == 0 ? 0 : ui(280);
        if (left > 0) {
            ImGui::SameLine(left + ui(14));
        }
        label(name, palette::notice);
        ImGui::SameLine(left + ui(96));
        label(help);
    };
    for (const Keys::Shortcut& shortcut : Keys::shortcuts()) {
        line(shortcut.name, shortcut.help);
    }
    for (const auto& page : pages) {
        for (const auto& [name, help] : page->keys()) {
            line(name, help);
        }
    }
    for (const SceneKey& key : scene.keys) {
        line(std::string(1, static_cast<char>(std::toupper(key.letter))), key.help);
    }
    ImGui::PopTextWrapPos();
    label(scene.mouse_help, palette::muted);
    ImGui::PopStyleVar();
    ImGui::PopFont();
}

} // namespace

Rect place_in(Rect area, Size picture) {
    const double fit = std::min({1.0, static_cast<double>(area.width) / std::max(picture.width, 1),
                                 static_cast<double>(area.height) / std::max(picture.height, 1)});
    const Size shown{std::max(static_cast<int>(picture.width * fit), 1),
                     std::max(static_cast<int>(picture.height * fit), 1)};
    return {area.x + (area.width - shown.width) / 2, area.y + (area.height - shown.height) / 2, shown.width,
            shown.height};
}

void take_pointer(Actions& actions, Rect area, Size size) {
    const Rect place = place_in(area, size);
    begin_part("picture", area, {0, 0});
    // Of two buttons in one place, the first takes the mouse.
    for (const auto& page : actions.pages) {
        page->draw_over_picture(place);
    }
    ImGui::SetCursorPos({0, 0});
    ImGui::InvisibleButton("pointer", ImGui::GetWindowSize());
    name_control("Picture");

    const ImGuiIO& io = ImGui::GetIO();
    const float to_picture = static_cast<float>(size.width) / static_cast<float>(place.width);
    const ImVec2 origin = point_in(place, 0, 0);
    Input input{.place = glm::vec2(io.MousePos.x - origin.x, io.MousePos.y - origin.y) * to_picture};
    const auto send = [&](Input::Type type) {
        input.type = type;
        actions.later([&actions, input] { actions.handle(input); });
    };
    const bool dragged =
        io.MouseDragMaxDistanceSqr[0] > ui(4) * ui(4) ||
        std::hypot(io.MousePos.x - io.MouseClickedPos[0].x, io.MousePos.y - io.MouseClickedPos[0].y) > ui(4);
    if (!ImGui::IsMousePosValid() || !(ImGui::IsItemHovered() || ImGui::IsItemActive() || ImGui::IsItemDeactivated())) {
        if (ImGuiStorage& kept = *ImGui::GetStateStorage(); kept.GetBool(1)) {
            kept.SetBool(1, false);
            send(Input::Type::leave);
        }
    } else if (ImGui::IsItemActivated()) {
        send(Input::Type::press);
    } else if ((ImGui::IsItemActive() || ImGui::IsItemDeactivated()) && dragged &&
               (io.MouseDelta.x != 0 || io.MouseDelta.y != 0)) {
        input.moved = glm::vec2(io.MouseDelta.x, io.MouseDelta.y) * to_picture;
        send(Input::Type::drag);
    } else if (ImGui::IsItemDeactivated() && !dragged) {
        send(Input::Type::click);
    } else if (ImGui::IsItemHovered() && io.MouseWheel != 0) {
        input.notches = io.MouseWheel;
        send(Input::Type::scroll);
    } else if (io.MouseDelta.x != 0 || io.MouseDelta.y != 0 || !ImGui::GetStateStorage()->GetBool(1)) {
        ImGui::GetStateStorage()->SetBool(1, true);
        send(Input::Type::hover);
    }
    ImGui::End();
}

void draw_notices(const Actions& actions, Rect area) {
    const Workspace& workspace = actions.workspace;
    const float room = point_in(area, 1, 0).x - point_in(area, 0, 0).x;
    const auto notice = [&](const char* id, ImVec2 place, float pivot, const std::function<void()>& content) {
        ImGui::SetNextWindowPos(place, ImGuiCond_Always, {0.5, pivot});
        ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, ui(8));
        ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 1);
        ImGui::Begin(id, nullptr, notice_flags);
        ImGui::PushTextWrapPos(std::max(std::min(ui(640), room - ui(40)), ui(100)));
        content();
        ImGui::PopTextWrapPos();
        ImGui::End();
        ImGui::PopStyleVar(2);
    };
    const std::optional<Progress::Stage> loading =
        workspace.loading() ? workspace.loading() : actions.exporter.filming();
    if (loading || !workspace.messages.shown().empty()) {
        const ImVec2 foot = point_in(area, 0.5, 1);
        notice("messages", {foot.x, foot.y - ui(44)}, 1, [&] {
            for (const Messages::Message& message : workspace.messages.shown()) {
                label(message.text, message.is_error ? palette::notice : palette::text);
            }
            if (loading) {
                label(loading->name.empty() ? "Loading" : loading->name);
                ImGui::ProgressBar(static_cast<float>(loading->share), {ui(260), ui(8)}, "");
            }
        });
    }
    if (actions.chrome.keys_shown && workspace.is_open()) {
        const ImVec2 screen = ImGui::GetIO().DisplaySize;
        notice("keys", {screen.x / 2, screen.y / 2}, 0.5, [&] { draw_keys(workspace.scene(), actions.pages); });
    }
}

} // namespace framelab
