#pragma once

#include "window/panel.hpp"

#include <SDL.h>

namespace framelab {

struct Key {
    std::string_view name;
    SDL_Keycode code;
    std::string_view help;
    void (*press)(Workspace&, Panel&); ///< none for a key that the window reads by itself
    bool repeats = false;
};

/// The same in every scene.
[[nodiscard]] std::span<const Key> keys();

} // namespace framelab
