#include "window/picture_area.hpp"

#include "window/keys.hpp"
#include "window/widgets.hpp"

#include <cmath>
#include <functional>
#include <optional>

namespace framelab {
namespace {

constexpr ImGuiWindowFlags notice_flags = ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoInputs |
                                          ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoFocusOnAppearing;

/// A point at shares of an area, in ImGui's coordinates.
ImVec2 point_in(Rect area, float across, float down) {
    const float density = ImGui::GetIO().DisplayFramebufferScale.x;
    return {(static_cast<float>(area.x) + across * static_cast<float>(area.width)) / density,
            (static_cast<float>(area.y) + down * static_cast<float>(area.height)) / density};
}

void draw_keys(const Scene& scene) {
    ImGui::PushTextWrapPos(-1);
    for (const Key& key : keys()) {
        label(key.name, palette::notice);
        ImGui::SameLine(ui(90));
        label(key.help);
    }
    if (!scene.mouse_help.empty()) {
        ImGui::Separator();
        label(scene.mouse_help, palette::muted);
    }
    ImGui::PopTextWrapPos();
}

} // namespace

Rect place_in(Rect area, Size picture) {
    const double fit = std::min({1.0, static_cast<double>(area.width) / std::max(picture.width, 1),
                                 static_cast<double>(area.height) / std::max(picture.height, 1)});
    const Size shown{std::max(static_cast<int>(picture.width * fit), 1),
                     std::max(static_cast<int>(picture.height * fit), 1)};
    return {area.x + (area.width - shown.width) / 2, (area.height - shown.height) / 2, shown.width, shown.height};
}

void take_pointer(Workspace& workspace, Rect area, Rect place, Size size) {
    const ImVec2 corner = point_in(area, 0, 0);
    const ImVec2 extent(point_in(area, 1, 1).x - corner.x, point_in(area, 1, 1).y - corner.y);
    ImGui::SetNextWindowPos(corner);
    ImGui::SetNextWindowSize(extent);
    ImGui::Begin("picture", nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoMove |
                     ImGuiWindowFlags_NoBringToFrontOnFocus | ImGuiWindowFlags_NoScrollWithMouse);
    ImGui::SetCursorScreenPos(corner);
    ImGui::InvisibleButton("pointer", extent);

    const ImGuiIO& io = ImGui::GetIO();
    const float to_picture =
        io.DisplayFramebufferScale.x * static_cast<float>(size.width) / static_cast<float>(place.width);
    const ImVec2 origin = point_in(place, 0, 0);
    Input input{.place = glm::vec2(io.MousePos.x - origin.x, io.MousePos.y - origin.y) * to_picture};
    const auto send = [&](Input::Type type) {
        input.type = type;
        workspace.attempt([&] { workspace.handle(input); });
    };
    const bool dragged =
        io.MouseDragMaxDistanceSqr[0] > ui(4) * ui(4) ||
        std::hypot(io.MousePos.x - io.MouseClickedPos[0].x, io.MousePos.y - io.MouseClickedPos[0].y) > ui(4);
    if (!ImGui::IsMousePosValid()) {
        // Nothing to tell.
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
    }
    ImGui::End();
}

void draw_notices(Workspace& workspace, Rect area) {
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
    const std::optional<Progress::Stage> loading = workspace.stage().loading();
    if (loading || !workspace.messages.empty()) {
        const ImVec2 foot = point_in(area, 0.5, 1);
        notice("messages", {foot.x, foot.y - ui(44)}, 1, [&] {
            for (const Message& message : workspace.messages) {
                label(message.text, message.is_error ? palette::notice : palette::text);
            }
            if (loading) {
                label(loading->name.empty() ? "Loading" : loading->name);
                ImGui::ProgressBar(static_cast<float>(loading->share), {ui(260), ui(8)}, "");
            }
        });
    }
    if (workspace.keys_shown) {
        const ImVec2 screen = ImGui::GetIO().DisplaySize;
        notice("keys", room > ui(380) ? point_in(area, 0.5, 0.5) : ImVec2(screen.x / 2, screen.y / 2), 0.5,
               [&] { draw_keys(workspace.solo().edited()->scene()); });
    }
}

} // namespace framelab
