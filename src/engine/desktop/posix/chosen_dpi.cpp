#include "engine/desktop/chosen_dpi.hpp"

#include "engine/core/text.hpp"

#include <SDL.h>
#include <SDL_syswm.h>

#include <memory>

namespace framelab {

std::optional<double> chosen_dpi([[maybe_unused]] SDL_Window* window) {
#ifdef SDL_VIDEO_DRIVER_X11
    SDL_SysWMinfo system{};
    SDL_VERSION(&system.version);
    if (SDL_GetWindowWMInfo(window, &system) == SDL_TRUE && system.subsystem == SDL_SYSWM_X11) {
        // SDL has loaded Xlib already. Linking it would make it a requirement under Wayland too.
        const std::unique_ptr<void, decltype(&SDL_UnloadObject)> xlib(SDL_LoadObject("libX11.so.6"), SDL_UnloadObject);
        const auto get_default =
            reinterpret_cast<decltype(&XGetDefault)>(xlib ? SDL_LoadFunction(xlib.get(), "XGetDefault") : nullptr);
        if (const char* dpi = get_default != nullptr ? get_default(system.info.x11.display, "Xft", "dpi") : nullptr) {
            return parse_number(trim(dpi));
        }
    }
#endif
    return std::nullopt;
}

} // namespace framelab
