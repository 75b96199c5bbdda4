#pragma once

#include "render/canvas.hpp"
#include "scenes/run.hpp"

namespace framelab {

/// Draws a scene. It may keep GL objects between frames, but a picture depends on the run alone.
class View {
public:
    virtual ~View() = default;
    virtual void draw(const Run& run, Renderer& renderer, const gl::Target& picture) = 0;
    /// Labels, markers and charts over the picture, when the overlay is on.
    virtual void annotate(const Run& run, Canvas& canvas) = 0;
};

/// A run's simulation, for the view of its own scene.
template <typename Concrete>
[[nodiscard]] const Concrete& simulation_of(const Run& run) {
    return dynamic_cast<const Concrete&>(run.simulation());
}

/// The bottom line of every overlay: "1.50 s · frame 90 · 60 fps", and at the right what the scene's marks mean.
void draw_footer(const Run& run, Canvas& canvas, std::string_view legend = {});

} // namespace framelab
