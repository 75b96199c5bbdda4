#include "engine/view/view.hpp"

#include <fmt/format.h>

namespace framelab {
namespace {

std::string rate_text(const Run& run) {
    const std::optional<Hertz> cap = run.options().cap;
    if (const Pipeline* pipeline = run.pipeline()) {
        const PresentConfig& machine = pipeline->machine();
        const std::optional<Duration> lag = run.lag();
        return fmt::format("{}, {:.5g} Hz{}", present_titles.at(static_cast<std::size_t>(machine.present)),
                           machine.refresh.value, lag ? fmt::format(" · lag {:.0f} ms", in_milliseconds(*lag)) : "");
    }
    if (run.trace() != nullptr) {
        return "frame log";
    }
    if (const std::optional<Hertz> reached = run.rate_short_of_cap()) {
        return fmt::format("{:.{}f} fps, {}", reached->value, reached->value < 10 ? 1 : 0,
                           cap ? fmt::format("cap {:.5g}", cap->value) : "no cap");
    }
    return cap ? fmt::format("{:.5g} fps cap", cap->value) : "no cap";
}

} // namespace

float View::canvas_scale(const Run& run) const {
    const auto options = run.settings().as<PictureOptions>();
    return Canvas::overlay_scale(options.size, options.text_scale, least_canvas(run), options.density);
}

Canvas View::canvas_for(const Run& run, Renderer& renderer, const gl::Surface& picture) const {
    return {renderer, picture, canvas_scale(run), run.settings().as<PictureOptions>().theme};
}

Box draw_footer(const Run& run, Canvas& canvas, std::string_view legend) {
    const std::string clock =
        fmt::format("{:.2f} s · frame {} · {}", in_seconds(run.frame().time), run.frame().index, rate_text(run));
    const Box line = Box{0, canvas.bounds().height - 30, canvas.bounds().width, 20}.inset(12, 0);
    canvas.tag(line.at(0, 0), clock, {.font = Font::small});
    // In steps, so that what stands beside the clock does not shake as it counts.
    const float left = line.x + 40 * std::ceil((canvas.text_width(clock, Font::small) + 24) / 40);
    float right = line.right();
    if (const float width = canvas.text_width(legend, Font::small) + 14; !legend.empty() && left + width < right) {
        canvas.tag(line.at(1, 0), legend, {.font = Font::small, .colour = palette::muted, .align = Align::right});
        right -= width + 10;
    }
    return {left, line.y, right - left, line.height};
}

} // namespace framelab
