#include "engine/view/lane.hpp"

#include <fmt/format.h>

namespace framelab {

Lane::Lane(Canvas& on, Box place, const Axis& seconds) : PlotArea{on, place, seconds, {}}, whole_(place) {
    canvas.rect(whole_, palette::backdrop);
    const float caption_height = whole_.height < 36 ? 0 : 15;
    box = {whole_.x, whole_.y + caption_height, whole_.width, whole_.height - caption_height};
}

void Lane::scale(double least, double most, std::string unit) {
    up = Axis{least, std::max(most, least + 1e-3), std::move(unit)}.rounded(4);
    const float height = line_height(Font::small);
    const TextStyle style{.font = Font::small, .colour = palette::muted, .align = Align::right};
    if (whole_.height > 0.8F * height) {
        const float top = std::max(whole_.y, std::min(box.y - height / 2, box.bottom() - 2 * height));
        canvas.text({box.x - 4, top}, short_figure(up.most) + up.unit, style);
    }
    if (whole_.height > 2 * height) {
        canvas.text({box.x - 4, box.bottom() - height}, short_figure(up.least), style);
    }
    canvas.rect({box.x, box.y, box.width, 1 / canvas.scale()}, palette::line.faded(0.6F));
}

void Lane::caption(const std::string& title, const Legend& legend) const {
    Legend parts = legend;
    parts.insert(parts.begin(), {title, palette::muted});
    for (float left = box.x + 8; const auto& [text, colour] : parts) {
        const float width = canvas.text_width(text, Font::small);
        if (whole_.height >= 20 && !text.empty() && left + width < box.right()) {
            // In a low lane it stands on the bars.
            canvas.rect({left - 5, whole_.y, width + 10, 14}, palette::backdrop);
            canvas.text({left, whole_.y}, text, {.font = Font::small, .colour = colour});
        }
        left += width + 10;
    }
}

void Lane::point_at(Duration time, Colour colour) const {
    if (const double share = across.share_of(in_seconds(time)); share >= 0 && share <= 1) {
        for (const auto& [size, fill] : {std::pair(11.0F, palette::backdrop), {8.5F, colour}}) {
            pointer(box.at(static_cast<float>(share), 1) - Point(0, size), -size, fill);
        }
    }
}

Box row_of(Box all, std::size_t index, std::size_t count) {
    constexpr float gap = 2;
    const float pitch = (all.height + gap) / static_cast<float>(count);
    return {all.x, all.y + pitch * static_cast<float>(index), all.width, pitch - gap};
}

std::string short_figure(double value) {
    const double size = std::abs(value);
    return size >= 1e6   ? fmt::format("{:.3g}M", value / 1e6)
           : size >= 1e4 ? fmt::format("{:.3g}k", value / 1e3)
                         : fmt::format("{:.4g}", std::round(value * 1e4) / 1e4 + 0.0);
}

} // namespace framelab
