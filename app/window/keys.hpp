#pragma once

#include "window/panel.hpp"

#include <SDL.h>

namespace framelab {

struct Key {
    std::string_view name;
    SDL_Keycode code;
    std::string_view help;
    void (*press)(Workspace&); ///< none for a key that is more than a press
    bool repeats = false;
};

/// The same in every scene.
[[nodiscard]] std::span<const Key> keys();
void take_shortcut(const SDL_Event& event, Workspace& workspace, Panel& panel, Gui& gui);
/// Right, up and forward, from the keys that are held.
[[nodiscard]] glm::vec3 walking();

} // namespace framelab
