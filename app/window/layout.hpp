// The layout of the window: where the panel, the picture and the timeline lie.
#pragma once

#include "engine/core/size.hpp"

#include <optional>

namespace framelab {

/// What the user has asked to see around the picture.
struct Chrome {
    bool shows_trace = false; ///< which needs a taller timeline
    bool full_screen = false;
    bool panel_toggled = false; ///< away from what suits the window's size
    bool keys_shown = false;

    bool closed = false;
};

/// Where the parts of the window lie, in pixels. A part that is not shown has no area.
struct Layout {
    Rect panel;  ///< beside the picture, below it, or in a small window, in place of all else
    Rect banner; ///< the presenter's caption and reading
    Rect picture;
    Rect transport; ///< the buttons that move through time
    Rect timeline;
    Rect pager; ///< the presenter's buttons for the stops: beside the transport, or under the timeline

    /// The picture, the transport and the timeline together.
    [[nodiscard]] Rect main_area() const {
        return {picture.x, picture.y, picture.width, picture.height + transport.height + timeline.height};
    }

    /// `scale` is pixels to a unit. `presented` is the text size for an audience, and none without one.
    Layout(Size window, float scale, const Chrome& chrome, std::optional<float> presented);
    /// The scale that is wanted, or less where a window would not hold the smallest layout.
    [[nodiscard]] static float fitting_scale(Size window, float wanted);
};

} // namespace framelab
