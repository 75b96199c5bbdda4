#pragma once

#include "engine/core/size.hpp"

#include <memory>
#include <optional>
#include <string>

struct SDL_Window;

namespace framelab {

/// An OpenGL 3.3 core context, current on the thread that made it. It must outlive every GL object.
class GlContext {
public:
    /// With no size there is no window to see, and no display is needed.
    explicit GlContext(std::optional<Size> window_size = std::nullopt);

    [[nodiscard]] SDL_Window* window() const { return window_.get(); }

private:
    struct Video {
        explicit Video(bool on_screen);
        Video(const Video&) = delete;
        Video& operator=(const Video&) = delete;
        ~Video();
    };

    Video video_;
    std::unique_ptr<SDL_Window, void (*)(SDL_Window*)> window_;
    std::unique_ptr<void, void (*)(void*)> context_;
};

} // namespace framelab
