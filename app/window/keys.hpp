#pragma once

#include "window/workspace.hpp"

#include <SDL.h>

namespace framelab {

struct Key {
    std::string_view name;
    SDL_Keycode code;
    std::string_view help;
    void (*press)(Workspace&); ///< none for a key that the window reads by itself
    bool repeats = false;
};

/// The same in every scene.
[[nodiscard]] std::span<const Key> keys();

} // namespace framelab
