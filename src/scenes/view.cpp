#include "scenes/view.hpp"

#include <fmt/format.h>

namespace framelab {

void draw_footer(const Run& run, Canvas& canvas, std::string_view legend) {
    const double fps = run.settings().number("fps");
    const std::string rate = fps > 0 ? fmt::format("{:.5g} fps", fps) : "uncapped";
    const std::string clock = fmt::format("{:.2f} s · frame {} · {}", in_seconds(run.frame().time), run.frame().index,
                                          run.trace() != nullptr ? "frame log" : rate);
    const Box line = Box{0, canvas.bounds().height - 30, canvas.bounds().width, 0}.inset(12, 0);
    canvas.tag(line.at(0, 0), clock, {.font = Font::small});
    if (!legend.empty()) {
        canvas.tag(line.at(1, 0), legend,
                   {.font = Font::small,
                    .colour = palette::muted,
                    .align = Align::right,
                    .max_width = line.width - canvas.text_width(clock, Font::small) - 32});
    }
}

} // namespace framelab
