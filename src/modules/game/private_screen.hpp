#pragma once

#include "engine/image/image.hpp"
#include "engine/platform/child_process.hpp"

#include <memory>

namespace framelab::game {

/// An Xvfb of our own, which only those who can read `folder` may use.
class PrivateScreen {
public:
    explicit PrivateScreen(const Path& folder);
    ~PrivateScreen();

    /// Refuses a name that X has for no key.
    static void check_key(const std::string& name);

    /// The values of DISPLAY and XAUTHORITY.
    [[nodiscard]] const std::string& name() const { return name_; }
    [[nodiscard]] const Path& authority() const { return authority_; }

    [[nodiscard]] bool shows(unsigned long drawable) const;
    /// The visible part of the largest window, which is given the keyboard. None if there is no window.
    std::optional<Rect> focus_on_game();
    /// Each pixel is the mean of a square of the screen, `scale` pixels wide.
    [[nodiscard]] Image capture(Rect part, int scale);
    /// These return when the game has been sent the event.
    void set_key(const std::string& name, bool is_down);
    void point_at(int x, int y);
    void set_left_button(bool is_down);

private:
    struct Connection;

    Path authority_;
    std::string name_;
    std::optional<ChildProcess> server_;
    std::unique_ptr<Connection> x_;
};

} // namespace framelab::game
