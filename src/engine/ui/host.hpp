// What the window needs of the system that it runs on, and the events that it gets.
#pragma once

#include "engine/core/size.hpp"
#include "engine/platform/clock.hpp"
#include "engine/platform/input_file.hpp"

#include <glm/vec2.hpp>

#include <map>
#include <optional>

namespace framelab {

/// A key that types something is that character, in lower case: `Key{'r'}`.
enum class Key {
    none = 0,
    tab = 256,
    enter,
    escape,
    backspace,
    erase,
    left,
    right,
    up,
    down,
    home,
    end,
    page_up,
    page_down,
    f11,
    f12
};

struct Event {
    enum class Type {
        pointer_move,
        pointer_down,
        pointer_up,
        pointer_leave,
        secondary_click,
        wheel,
        key_down,
        key_up,
        text,
        file,
        exposure,
        quit
    };

    Type type = Type::exposure;
    glm::vec2 place{}; ///< in pixels
    float notches = 0;
    Key key = Key::none;
    Key place_of_key = Key::none; ///< the key that a US keyboard has there
    bool is_touch = false;
    bool repeats = false;
    bool ctrl = false; ///< or Command
    bool shift = false;
    bool alt = false;
    std::string text{}; ///< what was typed, or the path of a file that was dropped

    /// The letter for a shortcut with Ctrl. A keyboard with no Latin letters goes by the key's place.
    [[nodiscard]] Key letter() const { return key != Key::none ? key : place_of_key; }
};

/// Where each control is, by its name, in pixels.
using ControlPlaces = std::map<std::string, Rect>;

/// {"Pause": [x, y, width, height], ...}
[[nodiscard]] std::string controls_json(const ControlPlaces& controls);

/// What the window needs of the system that it runs on. Its OpenGL context is current.
class Host {
public:
    virtual ~Host() = default;

    [[nodiscard]] virtual Clock& clock() = 0;
    /// Waits up to `patience` for one, where waiting is allowed.
    [[nodiscard]] virtual std::optional<Event> next_event(Duration patience) = 0;

    /// The window's size in pixels.
    [[nodiscard]] virtual Size size() const = 0;
    /// Pixels to a unit of the panel.
    [[nodiscard]] virtual float scale() const = 0;
    [[nodiscard]] virtual bool is_hidden() const = 0;
    virtual void swap() = 0;
    /// The refresh rate of the screen that the window is on, where that is known.
    [[nodiscard]] virtual std::optional<Hertz> refresh_rate() const = 0;
    /// False where the display has none.
    virtual bool set_vsync(bool on) = 0;
    /// Whether the loop gets a turn only at each refresh, as in a browser.
    [[nodiscard]] virtual bool wakes_at_refreshes() const { return false; }
    virtual void set_full_screen(bool on) = 0;

    [[nodiscard]] virtual std::string clipboard() = 0;
    virtual void set_clipboard(const std::string& text) = 0;
    /// Where the host has a picker of its own, opens it and says so. What is picked comes as a dropped file.
    virtual bool pick_file() { return false; }
    /// Hands over a saved file that the user cannot reach by its path. Gives what to call it.
    virtual std::string deliver(const Path& file) { return file.string(); }
    /// A link that opens on the words that follow `framelab show`, where there are links.
    [[nodiscard]] virtual std::string link_to(const std::string& /*words*/) { return {}; }
    /// Tells where the controls are, for scripts and tests that drive the window.
    virtual void publish(const ControlPlaces& controls) = 0;
};

} // namespace framelab
