#include "engine/render/chart.hpp"

#include <algorithm>
#include <cmath>

namespace framelab {

Point PlotArea::place(double x, double y) const {
    return box.at(static_cast<float>(std::clamp(across.share_of(x), 0.0, 1.0)),
                  static_cast<float>(1 - std::clamp(up.share_of(y), 0.0, 1.0)));
}

void PlotArea::bar(double from, double to, double bottom, double top, Colour colour) const {
    // On whole pixels, or seams show between the bars.
    const Point low = glm::floor(place(from, top) * canvas.scale());
    const Point size = glm::floor(place(to, bottom) * canvas.scale()) - low;
    const float width = std::max(size.x > 3 ? size.x - 1 : size.x, 1.0F);
    const float scale = canvas.scale();
    canvas.rect({low.x / scale, low.y / scale, width / scale, size.y / scale}, colour);
}

void PlotArea::pointer(Point tip, float size, Colour colour) const {
    canvas.polygon({tip, tip + Point(-0.6F, -1) * size, tip + Point(0.6F, -1) * size}, colour);
}

Chart::Chart(Canvas& on, Box card, std::string_view title, const Axis& x, const Axis& y)
    : PlotArea{on, {card.x + 64, card.y + 40, card.width - 88, std::max(card.height - 68, 1.0F)}, x, y},
      key_end_(card.at(1, 0) + Point(-12, 10)), title_end_(card.x + 24 + on.text_width(title, Font::body)) {
    across = x.divided(std::max(box.width / 64.0, 2.0));
    up = y.rounded(std::clamp(box.height / 26.0, 2.0, 6.0));
    canvas.rect(card, palette::card, 8);
    canvas.text(card.at(0, 0) + Point(12, 8), title, {.max_width = card.width - 24});
    for (const double tick : up.ticks()) {
        const Point left = place(across.least, tick);
        canvas.rect({left.x, left.y, box.width, 1}, palette::line);
        canvas.text(left - Point(8, 7), up.label(tick),
                    {.font = Font::small, .colour = palette::muted, .align = Align::right, .max_width = 54});
    }
    for (const double tick : across.ticks()) {
        canvas.text(place(tick, up.least) + Point(0, 6), across.label(tick),
                    {.font = Font::small, .colour = palette::muted, .align = Align::centre});
    }
}

void Chart::add_key(std::string_view text, Colour colour) {
    if (key_end_.x - canvas.text_width(text, Font::small) > title_end_) {
        key_end_.x -= 14 + canvas.text(key_end_, text, {.font = Font::small, .colour = colour, .align = Align::right});
    }
}

} // namespace framelab
