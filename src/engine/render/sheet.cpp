#include "engine/render/sheet.hpp"

#include "engine/core/limits.hpp"
#include "engine/render/canvas.hpp"

#include <bit>

namespace framelab {

Sheet::Sheet(std::vector<Cell> cells, int columns, Style style) : cells_(std::move(cells)), style_(std::move(style)) {
    Size largest;
    for (const Cell& cell : cells_) {
        largest = {std::max(largest.width, cell.place.width), std::max(largest.height, cell.place.height)};
    }
    const bool captioned = !cells_[0].label.empty();
    caption_scale_ = std::max(1.0F, Canvas::overlay_scale(largest) * 1.25F) * style_.text_scale;
    caption_height_ = captioned ? static_cast<int>(28 * caption_scale_) : 0;
    const int gap = captioned ? static_cast<int>(8 * caption_scale_) : 0;
    const int top = gap + (style_.heading.empty() ? 0 : caption_height_);
    const Size pitch{largest.width + gap, largest.height + caption_height_ + gap};
    for (int i = 0; Cell & cell : cells_) {
        cell.place.x = gap + i % columns * pitch.width;
        cell.place.y = top + caption_height_ + i / columns * pitch.height;
        ++i;
    }
    size_ = {gap + columns * pitch.width,
             top + (static_cast<int>(cells_.size()) + columns - 1) / columns * pitch.height};
}

Image Sheet::blank(Renderer& renderer) const {
    const Colour paper = Colour{0x262d3b, 0xd5dbe6}.in(style_.theme);
    Image sheet(size_, std::bit_cast<Pixel>(paper.packed()));
    const auto write = [&](const std::string& text, Font font, Rect line) {
        if (text.empty()) {
            return;
        }
        const gl::Target caption(line.size(), gl::Format::rgba8);
        caption.clear(paper.srgba());
        Canvas canvas(renderer, caption, caption_scale_, style_.theme);
        const float room = canvas.bounds().width;
        canvas.text({room / 2, 4}, text,
                    {.font = canvas.text_width(text, font) > room ? Font::small : font,
                     .align = Align::centre,
                     .max_width = room});
        canvas.flush();
        sheet.paste(read_picture(caption), line.x, line.y);
    };
    const int width = std::min(size_.width, limits::max_side);
    write(style_.heading, Font::title, {(size_.width - width) / 2, caption_height_ / 4, width, caption_height_});
    for (const auto& [label, place] : cells_) {
        write(label, Font::body, {place.x, place.y - caption_height_, place.width, caption_height_});
    }
    return sheet;
}

} // namespace framelab
