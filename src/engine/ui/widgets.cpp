#include "engine/ui/widgets.hpp"

#include "engine/core/text.hpp"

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

void begin_part(const std::string& id, Rect place, ImVec2 padding, bool scrolls) {
    ImGui::SetNextWindowPos({static_cast<float>(place.x), static_cast<float>(place.y)});
    ImGui::SetNextWindowSize(
        {static_cast<float>(std::max(place.width, 1)), static_cast<float>(std::max(place.height, 1))});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {ui(padding.x), ui(padding.y)});
    // The window is cleared to the panel's colour, which is far cheaper than blending it.
    ImGui::Begin(id.c_str(), nullptr,
                 (scrolls ? 0 : ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse) |
                     ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove |
                     ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoBringToFrontOnFocus |
                     ImGuiWindowFlags_NoFocusOnAppearing);
    ImGui::PopStyleVar();
}

void title(std::string_view text, Colour colour) {
    imgui::push_font(gui_font(Font::title));
    label(text, colour);
    ImGui::PopFont();
}

void label(std::string_view text, Colour colour) {
    ImGui::PushStyleColor(ImGuiCol_Text, ink(colour));
    ImGui::TextUnformatted(text.empty() ? "" : text.data(), text.empty() ? nullptr : text.data() + text.size());
    ImGui::PopStyleColor();
}

void wrapped_label(std::string_view text, Colour colour) {
    // ImGui would also break a line at a decimal point, so it is left only the words that are too long for one.
    const float room = ImGui::GetContentRegionAvail().x;
    std::string lines(text);
    for (std::size_t start = 0, space = 0, end = 0; end < lines.size(); space = end) {
        end = std::min(lines.find_first_of(" \n", space + 1), lines.size());
        start = lines[space] == '\n' ? space + 1 : start;
        if (space > start && ImGui::CalcTextSize(&lines[start], &lines[end]).x > room) {
            lines[space] = '\n';
            start = space + 1;
        }
    }
    ImGui::PushTextWrapPos(0);
    label(lines, colour);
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
    if (text.empty() || pointer_is_a_finger() || !ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled) ||
        ImGui::IsAnyMouseDown()) {
        return;
    }
    const ImVec2 item = ImGui::GetItemRectMin();
    const bool same = item.x == hover.item.x && item.y == hover.item.y && hover.frame + 1 >= ImGui::GetFrameCount();
    hover = {item, same ? hover.since : ImGui::GetTime(), ImGui::GetFrameCount()};
    if (ImGui::GetTime() - hover.since >= tooltip_delay) {
        // Clear of the row that the item is in.
        const ImVec2 screen = ImGui::GetIO().DisplaySize;
        const float width = std::min(ui(320), screen.x - ui(8));
        const bool below = item.y < screen.y / 2;
        ImGui::SetNextWindowPos({std::clamp(item.x, 0.0F, std::max(screen.x - width, 0.0F)),
                                 below ? ImGui::GetItemRectMax().y + ui(6) : item.y - ui(6)},
                                ImGuiCond_Always, {0, below ? 0.0F : 1.0F});
        ImGui::PushStyleVar(ImGuiStyleVar_Alpha, 1);
        ImGui::BeginTooltip();
        ImGui::PushTextWrapPos(width - ui(16));
        label(text);
        ImGui::PopTextWrapPos();
        ImGui::EndTooltip();
        ImGui::PopStyleVar();
    }
}

bool tooltip_pending() {
    return hover.frame == ImGui::GetFrameCount() && ImGui::GetTime() - hover.since < tooltip_delay + 0.2;
}

bool slider(const char* id, double& number, double min, double max, const std::string& format, bool logarithmic) {
    const ImGuiSliderFlags flags = ImGuiSliderFlags_AlwaysClamp | (logarithmic ? ImGuiSliderFlags_Logarithmic : 0);
    const ImVec2 low = ImGui::GetCursorScreenPos();
    const ImVec2 high(low.x + ImGui::CalcItemWidth(), low.y + ImGui::GetFrameHeight());
    // ImGui's handle would run behind the text, so a knob runs along a rail under it.
    ImRect handle;
    ImGui::SliderBehavior({low, high}, ImGui::GetID("bar"), ImGuiDataType_Double, &number, &min, &max, format.c_str(),
                          flags, &handle);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const float rounding = ImGui::GetStyle().FrameRounding;
    list.AddRectFilled(low, high, ImGui::GetColorU32(ImGuiCol_FrameBg), rounding);
    const float x = std::round(handle.GetCenter().x);
    const float rail = high.y - ui(1);
    list.AddRectFilled(low, {x, high.y}, ImGui::GetColorU32(ImGuiCol_SliderGrab, 0.5F), rounding,
                       ImDrawFlags_RoundCornersLeft);
    list.AddRectFilled({low.x + rounding, rail - ui(1)}, {x, rail + ui(1)}, ImGui::GetColorU32(ImGuiCol_CheckMark));
    list.AddCircleFilled({x, rail}, ui(4), ImGui::GetColorU32(ImGuiCol_CheckMark));
    for (const ImGuiCol part : {ImGuiCol_FrameBg, ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive}) {
        ImGui::PushStyleColor(part, 0U);
    }
    for (const ImGuiCol part : {ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive}) {
        ImGui::PushStyleColor(part, ink(palette::text.faded(0.08F)));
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
        text.resize(previous_character(text, text.size()));
    }
    return text == whole_text ? text : text + "...";
}

bool button(const Button& described, float width) {
    for (const ImGuiCol part : {ImGuiCol_Button, ImGuiCol_ButtonHovered}) {
        ImGui::PushStyleColor(part, ImGui::GetStyleColorVec4(described.lit ? ImGuiCol_ButtonActive : part));
    }
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {width == 0 ? ui(9) : 0, ImGui::GetStyle().FramePadding.y});
    const bool pressed = ImGui::Button(described.text.c_str(), {width, 0});
    ImGui::PopStyleVar();
    ImGui::PopStyleColor(2);
    name_control(described.name.empty() ? described.text : described.name);
    tooltip(described.help);
    return pressed;
}

int drop_down(const std::string& name, const std::vector<Button>& choices) {
    const auto lit = std::find_if(choices.begin(), choices.end(), [](const Button& choice) { return choice.lit; });
    const std::string shown =
        shortened(lit == choices.end() ? name : lit->text, ImGui::GetContentRegionAvail().x - ui(34));
    int pressed = -1;
    ImGui::SetNextItemWidth(-FLT_MIN);
    if (!ImGui::BeginCombo(("##" + name).c_str(), shown.c_str(), ImGuiComboFlags_HeightLarge)) {
        name_control(name);
        return pressed;
    }
    for (int i = 0; i < std::ssize(choices); ++i) {
        ImGui::PushID(i);
        pressed = selectable_text(choices[i].text, choices[i].lit) ? i : pressed;
        ImGui::PopID();
        name_control(choices[i].text);
        tooltip(choices[i].help);
    }
    ImGui::EndCombo();
    return pressed;
}

int button_row(const char* id, const std::vector<Button>& buttons) {
    const float gap = ui(4);
    const float room = ImGui::GetContentRegionAvail().x + gap;
    const auto least_width = [&](std::size_t first, std::size_t end) {
        float sum = 0;
        for (std::size_t i = first; i < end; ++i) {
            sum += ImGui::CalcTextSize(buttons[i].text.c_str()).x + ui(8) + gap;
        }
        return sum;
    };
    const auto lines = static_cast<std::size_t>(std::ceil(least_width(0, buttons.size()) / std::max(room, 1.0F)));
    const std::size_t per_line = (buttons.size() + lines - 1) / std::max<std::size_t>(lines, 1);
    int pressed = -1;
    ImGui::PushID(id);
    for (std::size_t first = 0, end = 0; first < buttons.size(); first = end) {
        for (end = std::min(first + per_line, buttons.size()); end > first + 1 && least_width(first, end) > room;
             --end) {
        }
        const float spare = (room - least_width(first, end)) / static_cast<float>(end - first);
        for (std::size_t i = first; i < end; ++i) {
            if (i > first) {
                ImGui::SameLine(0, gap);
            }
            pressed = button(buttons[i], i + 1 == end ? -FLT_MIN : std::round(least_width(i, i + 1) - gap + spare))
                          ? static_cast<int>(i)
                          : pressed;
        }
    }
    ImGui::PopID();
    return pressed;
}

} // namespace framelab
