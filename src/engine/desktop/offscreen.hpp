#pragma once

#include "engine/cli/command.hpp"
#include "engine/desktop/context.hpp"
#include "engine/image/png.hpp"
#include "engine/view/painter.hpp"

// What a command needs to run a scene, and to draw it, with no window.

namespace framelab {

/// Starts a command's runs, which share what they load, and prints their progress and their notes.
struct RunStarter {
    AssetStore store;
    Progress progress{Progress::Shown::on_terminal};

    [[nodiscard]] Run start(const Scene& scene, const Settings& settings);

private:
    Words notes_printed_;
};

/// An OpenGL context with no window, and all that draws runs in it.
struct Offscreen {
    GlContext context;
    Renderer renderer;
    Painter painter{renderer};

    [[nodiscard]] Image picture_of(const Run& run, Occasion occasion = {}) {
        return read_picture(painter.paint(run, occasion));
    }
};

} // namespace framelab
