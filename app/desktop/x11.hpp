#pragma once

#include <optional>

struct SDL_Window;

namespace framelab {

/// The resource Xft.dpi, in which X11 desktops keep the user's scale. None where it is not set, or without X11.
[[nodiscard]] std::optional<double> xft_dpi(SDL_Window* window);

} // namespace framelab
