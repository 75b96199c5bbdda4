#pragma once

#include "engine/ui/gui.hpp"

#include <span>
#include <string>
#include <vector>

// Text here is only ever text: never a format, and never an ImGui identifier.

namespace framelab {

/// Begins a part of the window that fills `place`, has no frame and lies under all others. End it with ImGui::End.
void begin_part(const std::string& id, Rect place, ImVec2 padding, bool scrolls = false);

void title(std::string_view text, Colour colour = palette::text);
void label(std::string_view text, Colour colour = palette::text);
void wrapped_label(std::string_view text, Colour colour = palette::text);
/// A label on the same line as what came before, against the right edge.
void right_label(std::string_view text, Colour colour = palette::text);
/// Shows a tooltip for the last item, once the mouse has rested on it.
void tooltip(std::string_view text);
/// Whether a tooltip is waiting to show, so that the window must paint again.
[[nodiscard]] bool tooltip_pending();
/// `format` is printf's, so it must not come from a user.
[[nodiscard]] bool slider(const char* id, double& number, double min, double max, const std::string& format,
                          bool logarithmic);
[[nodiscard]] bool selectable_text(std::string_view text, bool selected = false);
/// True when Enter is pressed.
[[nodiscard]] bool text_field(const char* id, std::string& text, const char* hint = "");
/// The start of `text` that fits in `width`, with dots if it was cut.
[[nodiscard]] std::string shortened(std::string text, float width);

struct Button {
    std::string text;
    std::string help{};
    bool lit = false;
    std::string name{}; ///< for --controls, where it is not the text
};

[[nodiscard]] bool button(const Button& described, float width = 0);
/// A list that drops down. It shows the choice that is lit, or else its name. Gives the one that was pressed, or -1.
[[nodiscard]] int drop_down(const std::string& name, const std::vector<Button>& choices);
/// Buttons that share the line's width, or several lines where they must. Gives the index of the one that was pressed,
/// or -1.
[[nodiscard]] int button_row(const char* id, const std::vector<Button>& buttons);

} // namespace framelab
