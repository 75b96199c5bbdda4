#pragma once

#include "engine/ui/gui.hpp"
#include "window/actions.hpp"

#include <set>

namespace framelab {

/// Turns events that no control wants into what the workspace does.
class Keys {
public:
    /// A key that does the same in every scene.
    struct Shortcut {
        std::string_view name;
        Key key;
        std::string_view help;
        void (*press)(Actions&); ///< none for a key that is more than a press
        bool repeats = false;
    };

    Keys(Actions& actions, Gui& gui) : actions_(actions), gui_(gui) {}

    [[nodiscard]] static const std::vector<Shortcut>& shortcuts();
    void take(const Event& event);
    /// Right, up and forward, from the keys that are held.
    [[nodiscard]] glm::vec3 walking() const;

private:
    void take_shortcut(const Event& event);
    void press(const Event& event);
    void press_with_ctrl(const Event& event);

    Actions& actions_;
    Gui& gui_;
    bool was_scrolling_ = false;
    std::set<Key> held_; ///< by their places
};

} // namespace framelab
