#pragma once

#include "engine/render/colour.hpp"
#include "engine/render/fonts.hpp"
#include "engine/render/imgui_compat.hpp"
#include "engine/ui/host.hpp"

namespace framelab {

/// Dear ImGui with framelab's look, fed by a host's events. It counts in pixels. There is one at a time.
class Gui {
public:
    Gui(Host& host, float scale, Theme theme);
    Gui(const Gui&) = delete;
    Gui& operator=(const Gui&) = delete;
    ~Gui();

    /// Takes on another look, unless something is being dragged or typed into. Says whether it has that look now.
    bool restyle(float scale, Theme theme);
    [[nodiscard]] float scale() const { return scale_; }

    void take(const Event& event);
    void begin();
    void render();

    /// Whether a button or a key has changed that ImGui has not seen yet. Later events should wait for it.
    [[nodiscard]] bool has_unseen_change() const { return paints_awaited_ > 0; }
    /// Makes later events wait for a few paints, while a dialog opens and takes the keyboard.
    void await_dialog() { paints_awaited_ = 4; }
    /// Whether keys belong to a text field, a dialog or a list, and are no shortcuts.
    [[nodiscard]] static bool has_keyboard();

private:
    void start();
    static void stop();

    Host& host_;
    float scale_;
    Theme theme_;
    Duration last_begun_{};
    ImVec2 mouse_{-FLT_MAX, -FLT_MAX};
    float notches_ = 0;
    bool button_down_ = false;
    bool secondary_click_ = false;
    bool moved_unseen_ = false;
    std::optional<Event> delayed_;
    bool escaped_ = false;
    int paints_awaited_ = 0;
    ControlPlaces published_;
};

/// A length in the panel, from its size at a scale of 1.
[[nodiscard]] float ui(float length);
/// A colour in the window's theme, as ImGui takes it.
[[nodiscard]] ImU32 ink(Colour colour);
[[nodiscard]] ImFont* gui_font(Font font);
/// Whether the right button has just been pressed over a part of the present window.
[[nodiscard]] bool is_right_clicked(ImVec2 low, ImVec2 high);
/// Gives the last item a name by which a script can find it, if it is in view.
void name_control(const std::string& name);
[[nodiscard]] bool pointer_is_a_finger();

} // namespace framelab
