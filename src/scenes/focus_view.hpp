#pragma once

#include "render/canvas.hpp"
#include "render/depth_of_field.hpp"
#include "settings/settings.hpp"

namespace framelab {

/// The post-pass's options, from the rows of `focus_settings`.
[[nodiscard]] inline DepthOfField::Options pass_options(const Settings& settings, Lens lens) {
    return {.lens = lens, .quality = settings.choice<Quality>("quality"), .view = settings.choice<PassView>("view")};
}

/// The depth axis along `axis`, near to far, with a pointer at the focus.
inline void draw_focus_axis(Canvas& canvas, Box axis, double focus) {
    canvas.rect(axis, palette::line, axis.height / 2);
    canvas.text(axis.at(0, 0.5) + Point(-12, -7), "near",
                {.font = Font::small, .colour = palette::muted, .align = Align::right});
    canvas.text(axis.at(1, 0.5) + Point(12, -7), "far", {.font = Font::small, .colour = palette::muted});
    const Point tip = axis.at(static_cast<float>(focus), 0) - Point(0, 3);
    canvas.polygon({tip, tip + Point(-5, -8), tip + Point(5, -8)}, palette::notice);
}

} // namespace framelab
