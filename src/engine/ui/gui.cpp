#include "engine/ui/gui.hpp"

#include "engine/platform/opengl.hpp"

#include <imgui_impl_opengl3.h>
#include <imgui_internal.h>

#include <cmath>
#include <utility>

namespace framelab {
namespace {

/// ImGui's own state is global, and so is what goes with it.
struct {
    Host* host = nullptr;
    float scale = 1;
    Theme theme = Theme::dark;
    std::map<Font, ImFont*> fonts;
    std::string clipboard;
    ControlPlaces controls;
    bool secondary_click = false;
    bool is_touch = false;
} current_gui;

void apply_style() {
    ImGuiStyle& style = ImGui::GetStyle();
    style.WindowPadding = {14, 12};
    style.WindowMinSize = {1, 1};
    style.FramePadding = {7, 4};
    style.ItemSpacing = {6, 6};
    style.ScrollbarSize = 10;
    style.WindowBorderSize = 0;
    style.FrameRounding = style.GrabRounding = style.PopupRounding = style.ChildRounding = 5;
    style.ScaleAllSizes(current_gui.scale);
    style.WindowMinSize = {1, 1};
    style.DisabledAlpha = 0.38F;

    const auto paint = [&](Colour colour, std::initializer_list<ImGuiCol> parts) {
        for (const ImGuiCol part : parts) {
            style.Colors[part] = ImGui::ColorConvertU32ToFloat4(ink(colour));
        }
    };
    paint(palette::text, {ImGuiCol_Text});
    paint(palette::muted, {ImGuiCol_TextDisabled, ImGuiCol_ScrollbarGrabHovered, ImGuiCol_ScrollbarGrabActive});
    paint(palette::card, {ImGuiCol_WindowBg, ImGuiCol_ScrollbarBg});
    paint({0x1f2533, 0xf1f4f9}, {ImGuiCol_PopupBg, ImGuiCol_Header});
    paint({0x283042, 0xe3e8f1}, {ImGuiCol_FrameBg, ImGuiCol_Button, ImGuiCol_TitleBg, ImGuiCol_TitleBgActive});
    paint(palette::line, {ImGuiCol_Border, ImGuiCol_Separator, ImGuiCol_ScrollbarGrab});
    paint({0x354059, 0xd2dae8},
          {ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive, ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered});
    paint({0x3d62b3, 0xa5c1f7}, {ImGuiCol_ButtonActive, ImGuiCol_HeaderActive, ImGuiCol_PlotHistogram});
    paint({0x344d85, 0xb7cdf6}, {ImGuiCol_SliderGrab, ImGuiCol_TextSelectedBg});
    paint(palette::correct, {ImGuiCol_CheckMark});
    paint(Colour{0x000000}.faded(0.5), {ImGuiCol_ModalWindowDimBg});
}

/// The keys that edit text.
std::optional<ImGuiKey> imgui_key(Key key) {
    static const std::map<Key, ImGuiKey> keys{
        {Key::enter, ImGuiKey_Enter},  {Key::escape, ImGuiKey_Escape},  {Key::backspace, ImGuiKey_Backspace},
        {Key::erase, ImGuiKey_Delete}, {Key::left, ImGuiKey_LeftArrow}, {Key::right, ImGuiKey_RightArrow},
        {Key::up, ImGuiKey_UpArrow},   {Key::down, ImGuiKey_DownArrow}, {Key::home, ImGuiKey_Home},
        {Key::end, ImGuiKey_End},      {Key{'a'}, ImGuiKey_A},          {Key{'c'}, ImGuiKey_C},
        {Key{'v'}, ImGuiKey_V},        {Key{'x'}, ImGuiKey_X},          {Key{'y'}, ImGuiKey_Y},
        {Key{'z'}, ImGuiKey_Z},        {Key::tab, ImGuiKey_Tab}};
    const auto found = keys.find(key);
    return found == keys.end() ? std::nullopt : std::optional(found->second);
}

} // namespace

Gui::Gui(Host& host, float scale, Theme theme) : host_(host), scale_(scale), theme_(theme) {
    start();
}

Gui::~Gui() {
    stop();
}

void Gui::start() {
    current_gui.host = &host_;
    current_gui.scale = scale_;
    current_gui.theme = theme_;
    ImGui::CreateContext();
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    imgui::prepare_input([] { return (current_gui.clipboard = current_gui.host->clipboard()).c_str(); },
                         [](const char* text) { current_gui.host->set_clipboard(text); });
    apply_style();
    for (const Font font : {Font::body, Font::small, Font::title, Font::code}) {
        current_gui.fonts[font] = add_font(*io.Fonts, font, std::round(ui(line_height(font))));
    }
    ImGui_ImplOpenGL3_Init(has_opengl_es ? "#version 300 es" : "#version 330 core");
}

void Gui::stop() {
    ImGui_ImplOpenGL3_Shutdown();
    ImGui::DestroyContext();
}

bool Gui::restyle(float scale, Theme theme) {
    current_gui.theme = theme;
    if (theme != std::exchange(theme_, theme)) {
        ImGui::GetStyle() = ImGuiStyle();
        apply_style();
    }
    // Fonts are baked at one size, so another takes a new start.
    if (scale != scale_ && !ImGui::IsAnyItemActive() && !button_down_) {
        scale_ = scale;
        stop();
        start();
    }
    return scale == scale_;
}

void Gui::take(const Event& event) {
    using Type = Event::Type;
    const bool is_button = event.type == Type::pointer_down || event.type == Type::pointer_up;
    if (is_button || event.type == Type::pointer_move) {
        moved_unseen_ = moved_unseen_ || mouse_.x != event.place.x || mouse_.y != event.place.y;
        mouse_ = {event.place.x, event.place.y};
        current_gui.is_touch = event.is_touch;
    }
    if (is_button) {
        // A control must see where the pointer came to, and where a flick ended, before it sees the button.
        paints_awaited_ = 1;
        if (moved_unseen_) {
            delayed_ = event;
        } else {
            button_down_ = event.type == Type::pointer_down;
        }
    } else if (event.type == Type::secondary_click) {
        mouse_ = {event.place.x, event.place.y};
        secondary_click_ = true;
        paints_awaited_ = 1;
    } else if (event.type == Type::pointer_leave && !button_down_) {
        mouse_ = {-FLT_MAX, -FLT_MAX};
    } else if (event.type == Type::wheel) {
        notches_ += event.notches;
    } else if (event.type == Type::text) {
        ImGui::GetIO().AddInputCharactersUTF8(event.text.c_str());
    } else if (event.type == Type::key_down || event.type == Type::key_up) {
        imgui::set_modifiers(event.ctrl, event.shift);
        const std::optional<ImGuiKey> key = imgui_key(event.key);
        if (key) {
            // Outside a dialog, Tab hides the panel, and must not begin typing into its first slider.
            imgui::set_key(*key, event.type == Type::key_down && (event.key != Key::tab || has_keyboard()));
        }
        if (has_keyboard()) {
            paints_awaited_ = key && (event.ctrl || event.key >= Key::tab) ? 1 : 0;
            escaped_ = event.key == Key::escape;
        }
    }
}

void Gui::begin() {
    ImGui_ImplOpenGL3_NewFrame();
    ImGuiIO& io = ImGui::GetIO();
    const Duration now = host_.clock().now();
    // ImGui repeats a key that it believes has been held, so a stalled frame must not count for long.
    io.DeltaTime =
        static_cast<float>(in_seconds(std::clamp<Duration>(now - std::exchange(last_begun_, now), 1us, 50ms)));
    current_gui.secondary_click = std::exchange(secondary_click_, false);
    io.DisplaySize = {static_cast<float>(host_.size().width), static_cast<float>(host_.size().height)};
    imgui::set_mouse(mouse_, button_down_, std::exchange(notches_, 0));
    paints_awaited_ = std::max(paints_awaited_ - 1, 0);
    moved_unseen_ = false;
    current_gui.controls.clear();
    ImGui::NewFrame();
    if (const std::optional<Event> button = std::exchange(delayed_, {})) {
        take(*button);
    }
    if (std::exchange(escaped_, false)) {
        ImGui::ClosePopupsOverWindow(nullptr, false);
    }
}

bool Gui::has_keyboard() {
    return ImGui::GetIO().WantTextInput || ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
}

void Gui::render() {
    ImGui::Render();
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
    if (published_ != current_gui.controls) {
        host_.publish(published_ = current_gui.controls);
    }
}

float ui(float length) {
    return length * current_gui.scale;
}

ImU32 ink(Colour colour) {
    return colour.in(current_gui.theme).packed();
}

ImFont* gui_font(Font font) {
    return current_gui.fonts.at(font);
}

bool pointer_is_a_finger() {
    return current_gui.is_touch;
}

bool is_right_clicked(ImVec2 low, ImVec2 high) {
    return current_gui.secondary_click && ImGui::IsWindowHovered() && ImGui::IsMouseHoveringRect(low, high);
}

void name_control(const std::string& name) {
    if (ImGui::IsItemVisible()) {
        const glm::ivec2 low(ImGui::GetItemRectMin().x, ImGui::GetItemRectMin().y);
        const glm::ivec2 size(ImGui::GetItemRectSize().x, ImGui::GetItemRectSize().y);
        current_gui.controls.try_emplace(name, Rect{low.x, low.y, size.x, size.y});
    }
}

} // namespace framelab
