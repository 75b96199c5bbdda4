#pragma once

#include "engine/render/canvas.hpp"
#include "engine/timing/pipeline.hpp"

namespace framelab::display {

/// A frame keeps this colour from the CPU to the screen.
[[nodiscard]] inline Colour colour_of(std::int64_t frame) {
    constexpr std::array<std::size_t, 5> order{1, 2, 4, 0, 5};
    return palette::series(order[static_cast<std::size_t>(frame) % order.size()]);
}

/// The CPU, the GPU, the queue and the screen, up to `end`. It follows the frame under `pointer`, or else the newest
/// shown.
void draw_lanes(Canvas& canvas, Box card, const Pipeline& pipeline, Duration end, std::optional<Point> pointer);

} // namespace framelab::display
