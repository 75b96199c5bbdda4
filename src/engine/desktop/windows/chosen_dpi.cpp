#include "engine/desktop/chosen_dpi.hpp"

#include <SDL.h>

namespace framelab {

std::optional<double> chosen_dpi(SDL_Window* window) {
    // On Windows, SDL gives the user's setting and not the panel's density.
    float dpi = 0;
    return SDL_GetDisplayDPI(SDL_GetWindowDisplayIndex(window), nullptr, &dpi, nullptr) == 0
               ? std::optional<double>(dpi)
               : std::nullopt;
}

} // namespace framelab
