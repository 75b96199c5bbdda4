#include "engine/desktop/context.hpp"

#include "engine/core/error.hpp"
#include "engine/platform/opengl.hpp"

#include <SDL.h>

namespace framelab {
namespace {

std::string gl_string(GLenum name) {
    const GLubyte* text = glGetString(name);
    return text == nullptr ? "unknown" : reinterpret_cast<const char*>(text);
}

/// Asks for any context at all, to learn what the driver does have.
std::string what_the_driver_offers(SDL_Window* window) {
    const std::string refusal = SDL_GetError();
    SDL_GL_ResetAttributes();
    const std::unique_ptr<void, void (*)(void*)> any(SDL_GL_CreateContext(window), SDL_GL_DeleteContext);
    if (!any) {
        return fmt::format("no OpenGL at all ({})", refusal);
    }
    return fmt::format("OpenGL {} on {}", gl_string(GL_VERSION), gl_string(GL_RENDERER));
}

void start_without_a_screen() {
    // By hint, since sdl2-compat ignores the name that SDL_VideoInit is given. A hidden window serves in the second
    // try.
    SDL_SetHintWithPriority("SDL_VIDEODRIVER", "offscreen", SDL_HINT_OVERRIDE);
    const bool has_driver = SDL_VideoInit("offscreen") == 0;
    if (has_driver && SDL_GL_LoadLibrary(nullptr) == 0) {
        return;
    }
    const std::string cause = SDL_GetError();
    SDL_VideoQuit();
    SDL_Quit();
    if (SDL_VideoInit(nullptr) != 0 || SDL_GL_LoadLibrary(nullptr) != 0) {
        fail("cannot draw off screen: {} ({}), and there is no display",
             has_driver ? "Mesa's EGL is missing; install libegl1 and libgl1-mesa-dri"
                        : "this SDL has no offscreen driver; run framelab under xvfb-run",
             cause);
    }
}

} // namespace

GlContext::Video::Video(bool on_screen) {
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    SDL_SetHint("SDL_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR", "0");
    if (!on_screen) {
        start_without_a_screen();
        return;
    }
    const bool started = SDL_VideoInit(nullptr) == 0;
    const std::string_view driver = started ? SDL_GetCurrentVideoDriver() : "";
    if (!started || (SDL_getenv("SDL_VIDEODRIVER") == nullptr && (driver == "offscreen" || driver == "dummy"))) {
        SDL_Quit();
        fail("there is no display to open a window on; `framelab shot SCENE -o picture.png` needs none");
    }
}

GlContext::Video::~Video() {
    SDL_GL_UnloadLibrary();
    SDL_VideoQuit();
    SDL_Quit();
}

GlContext::GlContext(std::optional<Size> window_size)
    : video_(window_size.has_value()), window_(nullptr, SDL_DestroyWindow), context_(nullptr, SDL_GL_DeleteContext) {
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_FLAGS, SDL_GL_CONTEXT_FORWARD_COMPATIBLE_FLAG);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
    for (const SDL_GLattr channel : {SDL_GL_RED_SIZE, SDL_GL_GREEN_SIZE, SDL_GL_BLUE_SIZE}) {
        SDL_GL_SetAttribute(channel, 8);
    }

    const Size size = window_size.value_or(Size{16, 16});
    window_.reset(
        SDL_CreateWindow("framelab", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, size.width, size.height,
                         SDL_WINDOW_OPENGL | SDL_WINDOW_HIDDEN | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI));
    if (!window_) {
        fail("framelab needs OpenGL 3.3, and found none ({}); install Mesa or your graphics driver", SDL_GetError());
    }
    context_.reset(SDL_GL_CreateContext(window_.get()));
    if (!context_ || epoxy_gl_version() < 33) {
        fail("framelab needs OpenGL 3.3, and found {}; with Mesa, LIBGL_ALWAYS_SOFTWARE=1 provides it",
             what_the_driver_offers(window_.get()));
    }
}

} // namespace framelab
