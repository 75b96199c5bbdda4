#pragma once

#include "gl/context.hpp"
#include "render/colour.hpp"
#include "render/imgui_compat.hpp"

#include <SDL.h>

#include <optional>

namespace framelab {

/// Dear ImGui in a window, with framelab's theme.
class Gui {
public:
    /// `scale` enlarges everything, beyond what a high-density screen does by itself.
    Gui(const gl::Context& context, float scale);
    Gui(const Gui&) = delete;
    Gui& operator=(const Gui&) = delete;
    ~Gui();

    void take(const SDL_Event& event);
    void begin();
    static void render();

    /// Whether a mouse button or a key has changed that ImGui has not seen yet. Later events should wait for it.
    [[nodiscard]] bool has_unseen_change() const { return paints_awaited_ > 0; }
    /// Makes later events wait for a few paints, while a dialog opens and takes the keyboard.
    void await_dialog() { paints_awaited_ = 4; }
    /// Whether keys belong to a text field, a dialog or a list, and are no shortcuts.
    [[nodiscard]] static bool has_keyboard();
    [[nodiscard]] ImFont* title_font() const { return title_font_; }

private:
    ImFont* title_font_ = nullptr;
    ImVec2 mouse_{-FLT_MAX, -FLT_MAX};
    bool button_down_ = false;
    bool moved_unseen_ = false;
    std::optional<SDL_Event> delayed_release_;
    bool escaped_ = false;
    int paints_awaited_ = 0;
};

[[nodiscard]] inline ImVec4 to_imgui(Colour colour) {
    return ImGui::ColorConvertU32ToFloat4(colour.packed());
}
/// A length in the panel, from its size at a scale of 1.
[[nodiscard]] inline float ui(float length) {
    return length * ImGui::GetStyle().IndentSpacing / 16;
}

} // namespace framelab
