#include "render/chart.hpp"

#include "core/text.hpp"

#include <fmt/format.h>

namespace framelab {

Chart::Chart(Canvas& canvas, Box card, std::string_view title, Axis across, Axis up)
    : canvas_(canvas), area_{card.x + 64, card.y + 40, card.width - 88, std::max(card.height - 68, 1.0F)},
      across_(std::move(across)), up_(std::move(up)), key_end_(card.at(1, 0) + Point(-12, 10)),
      title_end_(card.x + 24 + canvas.text_width(title, Font::body)) {
    canvas.rect(card, palette::card, 8);
    canvas.text(card.at(0, 0) + Point(12, 8), title, {.max_width = card.width - 24});
    const auto label = [](double value, const Axis& axis) { return fmt::format("{:.6g}{}", value + 0.0, axis.unit); };

    const double step = round_step(std::max(up_.most - up_.least, std::abs(up_.most) * 1e-4 + 1e-9),
                                   std::clamp(area_.height / 26.0, 2.0, 6.0));
    std::tie(up_.least, up_.most) = rounded_outward(up_.least, up_.most, step);
    for (auto i = std::llround(up_.least / step); i <= std::llround(up_.most / step); ++i) {
        const Point left = place(across_.least, static_cast<double>(i) * step);
        canvas.rect({left.x, left.y, area_.width, 1}, palette::line);
        canvas.text(left - Point(8, 7), label(static_cast<double>(i) * step, up_),
                    {.font = Font::small, .colour = palette::muted, .align = Align::right, .max_width = 54});
    }
    const double tick = round_step(across_.most - across_.least, std::max(area_.width / 64.0, 2.0));
    for (auto i = std::llround(std::ceil(across_.least / tick)); static_cast<double>(i) * tick <= across_.most; ++i) {
        canvas.text(place(static_cast<double>(i) * tick, up_.least) + Point(0, 6),
                    label(static_cast<double>(i) * tick, across_),
                    {.font = Font::small, .colour = palette::muted, .align = Align::centre});
    }
}

Point Chart::place(double across, double up) const {
    return area_.at(static_cast<float>((across - across_.least) / (across_.most - across_.least)),
                    static_cast<float>(std::clamp((up_.most - up) / (up_.most - up_.least), 0.0, 1.0)));
}

void Chart::fill_columns(Colour colour, const std::function<double(double, double)>& height) const {
    // On whole pixels, or seams show between the columns.
    const float pixel = 1 / canvas_.scale();
    const float left = std::round(area_.x / pixel) * pixel;
    const int columns = static_cast<int>(area_.width / pixel);
    const auto edge = [&](int column) {
        return std::lerp(across_.least, across_.most, static_cast<double>(column) / columns);
    };
    for (int column = 0; column < columns; ++column) {
        const float top = place(0, height(edge(column), edge(column + 1))).y;
        canvas_.rect({left + static_cast<float>(column) * pixel, top, pixel, area_.bottom() - top}, colour);
    }
}

void Chart::add_key(std::string_view text, Colour colour) {
    if (key_end_.x - canvas_.text_width(text, Font::small) > title_end_) {
        key_end_.x -= 14 + canvas_.text(key_end_, text, {.font = Font::small, .colour = colour, .align = Align::right});
    }
}

} // namespace framelab
