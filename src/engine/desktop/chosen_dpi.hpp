#pragma once

#include <optional>

struct SDL_Window;

namespace framelab {

/// The scale that the user has chosen, where 96 is 100%: Xft.dpi on X11, and the display's on Windows. None if there is
/// none.
[[nodiscard]] std::optional<double> chosen_dpi(SDL_Window* window);

} // namespace framelab
