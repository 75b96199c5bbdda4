#pragma once

#include "window/actions.hpp"
#include "window/gui/gui.hpp"
#include "window/layout.hpp"

#include <set>

namespace framelab {

/// Turns events that no control wants into what the workspace does.
class Keys {
public:
    /// The same in every scene.
    struct Shortcut {
        std::string_view name;
        Key key;
        std::string_view help;
        void (*press)(Workspace&, Chrome&); ///< none for a key that is more than a press
        bool repeats = false;
    };

    Keys(Workspace& workspace, Chrome& chrome, Actions& actions, Gui& gui)
        : workspace_(workspace), chrome_(chrome), actions_(actions), gui_(gui) {}

    [[nodiscard]] static const std::vector<Shortcut>& shortcuts();
    void take(const Event& event);
    /// Right, up and forward, from the keys that are held.
    [[nodiscard]] glm::vec3 walking() const;

private:
    void press(const Event& event);

    Workspace& workspace_;
    Chrome& chrome_;
    Actions& actions_;
    Gui& gui_;
    std::set<Key> held_; ///< by their places
};

} // namespace framelab
