#include "window/widgets.hpp"

#include <imgui_internal.h>

#include <array>
#include <cmath>

namespace framelab {
namespace {

constexpr double tooltip_delay = 0.5;

struct Hover {
    ImVec2 item;
    double since = 0;
    int frame = -1;
};

Hover hover;

} // namespace

void label(std::string_view text, Colour colour) {
    ImGui::PushStyleColor(ImGuiCol_Text, colour.packed());
    ImGui::TextUnformatted(text.empty() ? "" : text.data(), text.empty() ? nullptr : text.data() + text.size());
    ImGui::PopStyleColor();
}

void wrapped_label(std::string_view text, Colour colour) {
    ImGui::PushTextWrapPos(0);
    label(text, colour);
    ImGui::PopTextWrapPos();
}

void right_label(std::string_view text, Colour colour) {
    ImGui::SameLine();
    const float spare =
        ImGui::GetContentRegionAvail().x - ImGui::CalcTextSize(text.data(), text.data() + text.size()).x;
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + std::max(spare, 0.0F));
    label(text, colour);
}

void tooltip(std::string_view text) {
    if (text.empty() || !ImGui::IsItemHovered() || ImGui::IsAnyMouseDown()) {
        return;
    }
    const ImVec2 item = ImGui::GetItemRectMin();
    const bool same = item.x == hover.item.x && item.y == hover.item.y && hover.frame + 1 >= ImGui::GetFrameCount();
    hover = {item, same ? hover.since : ImGui::GetTime(), ImGui::GetFrameCount()};
    if (ImGui::GetTime() - hover.since >= tooltip_delay) {
        ImGui::BeginTooltip();
        ImGui::PushTextWrapPos(ui(320));
        label(text);
        ImGui::PopTextWrapPos();
        ImGui::EndTooltip();
    }
}

bool tooltip_pending() {
    return hover.frame == ImGui::GetFrameCount() && ImGui::GetTime() - hover.since < tooltip_delay + 0.2;
}

bool slider(const char* id, double& number, double min, double max, const std::string& format, bool logarithmic) {
    const ImGuiSliderFlags flags = ImGuiSliderFlags_AlwaysClamp | (logarithmic ? ImGuiSliderFlags_Logarithmic : 0);
    const ImVec2 low = ImGui::GetCursorScreenPos();
    const ImVec2 high(low.x + ImGui::CalcItemWidth(), low.y + ImGui::GetFrameHeight());
    // A handle would run behind the text, so a bar fills up to where ImGui would put it.
    ImRect handle;
    ImGui::SliderBehavior({low, high}, ImGui::GetID("bar"), ImGuiDataType_Double, &number, &min, &max, format.c_str(),
                          flags, &handle);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const float rounding = ImGui::GetStyle().FrameRounding;
    list.AddRectFilled(low, high, ImGui::GetColorU32(ImGuiCol_FrameBg), rounding);
    list.AddRectFilled(low, {number < max ? std::round(handle.GetCenter().x) : high.x, high.y},
                       ImGui::GetColorU32(ImGuiCol_SliderGrab), rounding,
                       number < max ? ImDrawFlags_RoundCornersLeft : ImDrawFlags_RoundCornersAll);
    for (const ImGuiCol part : {ImGuiCol_FrameBg, ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive}) {
        ImGui::PushStyleColor(part, 0U);
    }
    for (const ImGuiCol part : {ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive}) {
        ImGui::PushStyleColor(part, palette::text.faded(0.08F).packed());
    }
    const bool changed = ImGui::SliderScalar(id, ImGuiDataType_Double, &number, &min, &max, format.c_str(), flags);
    ImGui::PopStyleColor(5);
    return changed;
}

bool selectable_text(std::string_view text, bool selected) {
    const float start = ImGui::GetCursorPosX();
    const bool pressed = ImGui::Selectable("##row", selected);
    ImGui::SameLine(start + 1);
    label(text);
    return pressed;
}

bool text_field(const char* id, std::string& text, const char* hint) {
    std::array<char, 4096> buffer{};
    text.copy(buffer.data(), buffer.size() - 1);
    const bool entered =
        ImGui::InputTextWithHint(id, hint, buffer.data(), buffer.size(), ImGuiInputTextFlags_EnterReturnsTrue);
    text = buffer.data();
    return entered;
}

std::string shortened(std::string text, float width) {
    const std::string whole_text = text;
    while (!text.empty() && ImGui::CalcTextSize((text == whole_text ? text : text + "...").c_str()).x > width) {
        // A whole UTF-8 character at a time.
        while (text.size() > 1 && (text.back() & 0xc0) == 0x80) {
            text.pop_back();
        }
        text.pop_back();
    }
    return text == whole_text ? text : text + "...";
}

int button_row(const char* id, const std::vector<Button>& buttons) {
    const float gap = ui(4);
    const auto count = static_cast<float>(buttons.size());
    float spare = ImGui::GetContentRegionAvail().x - gap * (count - 1);
    for (const Button& button : buttons) {
        spare -= ImGui::CalcTextSize(button.text.c_str()).x;
    }
    int pressed = -1;
    ImGui::PushID(id);
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, ImGui::GetStyle().FramePadding.y});
    for (int i = 0; const Button& button : buttons) {
        if (i > 0) {
            ImGui::SameLine(0, gap);
        }
        for (const ImGuiCol part : {ImGuiCol_Button, ImGuiCol_ButtonHovered}) {
            ImGui::PushStyleColor(part, ImGui::GetStyleColorVec4(button.lit ? ImGuiCol_ButtonActive : part));
        }
        const float width = i + 1 == std::ssize(buttons)
                                ? -FLT_MIN
                                : std::round(ImGui::CalcTextSize(button.text.c_str()).x + spare / count);
        pressed = ImGui::Button((button.text + "###" + std::to_string(i)).c_str(), {width, 0}) ? i : pressed;
        ImGui::PopStyleColor(2);
        tooltip(button.help);
        ++i;
    }
    ImGui::PopStyleVar();
    ImGui::PopID();
    return pressed;
}

} // namespace framelab
