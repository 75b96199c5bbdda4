#include "window/screen.hpp"

#include "gl/device.hpp"

#include <SDL.h>

#include <algorithm>
#include <cmath>

namespace framelab {
namespace {

constexpr Size default_window_size{1280, 720};

/// Where a screen's pixels are small and the system does not enlarge windows by itself, as on X11.
float screen_scale(SDL_Window* window) {
    int points = 0;
    int pixels = 0;
    float dpi = 0;
    SDL_GetWindowSize(window, &points, nullptr);
    SDL_GL_GetDrawableSize(window, &pixels, nullptr);
    if (pixels != points ||
        SDL_GetDisplayDPI(std::max(SDL_GetWindowDisplayIndex(window), 0), nullptr, &dpi, nullptr) != 0) {
        return 1;
    }
    return std::clamp(std::floor(dpi / 96 * 2 + 0.2F) / 2, 1.0F, 3.0F);
}

} // namespace

Screen::Screen(std::optional<Size> size, std::optional<double> scale)
    : context_(size.value_or(default_window_size)),
      scale_(static_cast<float>(scale.value_or(screen_scale(context_.window())))) {
    if (SDL_Rect usable{}; !size && SDL_GetDisplayUsableBounds(0, &usable) == 0) {
        const glm::ivec2 fitting =
            glm::min(glm::ivec2(glm::vec2(gl::as_vector(default_window_size)) * scale_), {usable.w, usable.h});
        SDL_SetWindowSize(context_.window(), fitting.x, fitting.y);
        SDL_SetWindowPosition(context_.window(), SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED);
    }
    SDL_ShowWindow(context_.window());
    SDL_GL_SetSwapInterval(0);
}

Size Screen::size() const {
    Size size;
    SDL_GL_GetDrawableSize(context_.window(), &size.width, &size.height);
    return size;
}

Rect Screen::area_beside(float points) const {
    const Size pixels = size();
    int width_in_points = 1;
    SDL_GetWindowSize(context_.window(), &width_in_points, nullptr);
    const int left = static_cast<int>(points) * pixels.width / std::max(width_in_points, 1);
    return {left, 0, std::max(pixels.width - left, 16), std::max(pixels.height, 16)};
}

bool Screen::is_minimised() const {
    return (SDL_GetWindowFlags(context_.window()) & (SDL_WINDOW_MINIMIZED | SDL_WINDOW_HIDDEN)) != 0;
}

void Screen::swap() const {
    SDL_GL_SwapWindow(context_.window());
}

} // namespace framelab
