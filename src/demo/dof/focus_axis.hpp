#pragma once

#include "engine/render/canvas.hpp"

namespace framelab {

/// The depth axis along `axis`, near to far, with a pointer at the focus.
inline void draw_focus_axis(Canvas& canvas, Box axis, double focus) {
    canvas.rect(axis, palette::line, axis.height / 2);
    canvas.text(axis.at(0, 0.5) + Point(-12, -7), "near",
                {.font = Font::small, .colour = palette::muted, .align = Align::right});
    canvas.text(axis.at(1, 0.5) + Point(12, -7), "far", {.font = Font::small, .colour = palette::muted});
    const Point tip = axis.at(static_cast<float>(focus), 0) - Point(0, 2);
    canvas.polygon({tip, tip + Point(-5, -7), tip + Point(5, -7)}, palette::notice);
}

} // namespace framelab
