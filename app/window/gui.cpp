#include "window/gui.hpp"

#include "render/fonts.hpp"

#include <SDL.h>
#include <imgui_impl_opengl3.h>
#include <imgui_internal.h>

#include <cmath>
#include <utility>
#include FRAMELAB_IMGUI_SDL_BACKEND

namespace framelab {
namespace {

void apply_theme(float scale) {
    ImGuiStyle& style = ImGui::GetStyle();
    style.WindowPadding = {14, 12};
    style.FramePadding = {7, 4};
    style.ItemSpacing = {6, 6};
    style.IndentSpacing = 16;
    style.ScrollbarSize = 10;
    style.WindowBorderSize = 0;
    style.FrameRounding = style.GrabRounding = style.PopupRounding = style.ChildRounding = 5;
    style.ScaleAllSizes(scale);

    const auto paint = [&](Colour colour, std::initializer_list<ImGuiCol> parts) {
        for (const ImGuiCol part : parts) {
            style.Colors[part] = to_imgui(colour);
        }
    };
    paint(palette::text, {ImGuiCol_Text});
    paint(palette::muted, {ImGuiCol_TextDisabled});
    paint(palette::card, {ImGuiCol_WindowBg, ImGuiCol_ScrollbarBg});
    paint({0x1f2533}, {ImGuiCol_PopupBg, ImGuiCol_Header});
    paint({0x283042}, {ImGuiCol_FrameBg, ImGuiCol_Button, ImGuiCol_TitleBg, ImGuiCol_TitleBgActive});
    paint(palette::line, {ImGuiCol_Border, ImGuiCol_Separator, ImGuiCol_ScrollbarGrab});
    paint({0x354059},
          {ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive, ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered});
    paint({0x3d62b3}, {ImGuiCol_ButtonActive, ImGuiCol_HeaderActive, ImGuiCol_PlotHistogram});
    paint({0x344d85}, {ImGuiCol_SliderGrab});
    paint(palette::correct, {ImGuiCol_CheckMark});
    paint({0x000000, 0.5}, {ImGuiCol_ModalWindowDimBg});
}

} // namespace

Gui::Gui(const gl::Context& context, float scale) {
    ImGui::CreateContext();
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    apply_theme(scale);

    int points = 1;
    int pixels = 1;
    SDL_GetWindowSize(context.window(), &points, nullptr);
    SDL_GL_GetDrawableSize(context.window(), &pixels, nullptr);
    const float density = imgui::prepare_for_density(static_cast<float>(pixels) / static_cast<float>(points));
    add_font(*io.Fonts, Font::body, std::round(line_height(Font::body) * scale * density));
    title_font_ = add_font(*io.Fonts, Font::title, std::round(line_height(Font::title) * scale * density));

    ImGui_ImplSDL2_InitForOpenGL(context.window(), context.native());
    ImGui_ImplOpenGL3_Init("#version 330 core");
}

Gui::~Gui() {
    ImGui_ImplOpenGL3_Shutdown();
    ImGui_ImplSDL2_Shutdown();
    ImGui::DestroyContext();
}

void Gui::take(const SDL_Event& event) {
    const bool is_key = event.type == SDL_KEYDOWN || event.type == SDL_KEYUP;
    const bool is_click = (event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP) &&
                          event.button.button == SDL_BUTTON_LEFT;
    // A slider must see where a flick ended before it sees the release.
    if (is_click && event.type == SDL_MOUSEBUTTONUP && std::exchange(moved_unseen_, false)) {
        delayed_release_ = event;
        paints_awaited_ = 1;
        return;
    }
    // Tab hides the panel; ImGui would also move into a slider's text with it.
    if (!is_key || event.key.keysym.sym != SDLK_TAB) {
        ImGui_ImplSDL2_ProcessEvent(&event);
    }
    if (event.type == SDL_MOUSEMOTION) {
        mouse_ = {static_cast<float>(event.motion.x), static_cast<float>(event.motion.y)};
        moved_unseen_ = true;
    } else if (is_click) {
        mouse_ = {static_cast<float>(event.button.x), static_cast<float>(event.button.y)};
        button_down_ = event.type == SDL_MOUSEBUTTONDOWN;
        paints_awaited_ = 1;
    } else if (event.type == SDL_WINDOWEVENT && event.window.event == SDL_WINDOWEVENT_LEAVE && !button_down_) {
        mouse_ = {-FLT_MAX, -FLT_MAX};
    } else if (is_key && has_keyboard()) {
        const SDL_Keycode key = event.key.keysym.sym;
        paints_awaited_ = key < SDLK_SPACE || key >= SDLK_DELETE || (event.key.keysym.mod & KMOD_CTRL) != 0 ? 1 : 0;
        escaped_ = key == SDLK_ESCAPE;
    }
}

void Gui::begin() {
    ImGui_ImplOpenGL3_NewFrame();
    ImGui_ImplSDL2_NewFrame();
    ImGuiIO& io = ImGui::GetIO();
    io.DeltaTime = std::max(io.DeltaTime, 1e-6F);
    imgui::set_mouse(mouse_, button_down_);
    paints_awaited_ = std::max(paints_awaited_ - 1, 0);
    moved_unseen_ = false;
    ImGui::NewFrame();
    if (const std::optional<SDL_Event> release = std::exchange(delayed_release_, {})) {
        take(*release);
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
}

} // namespace framelab
