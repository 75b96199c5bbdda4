#include "window/compare_view.hpp"

#include "image/difference.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

namespace framelab {
namespace {

constexpr int pane_gap = 4;
constexpr float caption_band = 44;
/// Screen pixels to one of the picture's: from where its values are printed, and at the closest.
constexpr float values_scale = 48;
constexpr float closest_scale = 128;

} // namespace

Size CompareView::picture_size(Size area) const {
    const Rect frame = frame_in(area, 0);
    return {frame.width, std::min(frame.height, frame.width * 5 / 4)};
}

Rect CompareView::frame_in(Size area, int side) const {
    const auto band = static_cast<int>(caption_band * Canvas::overlay_scale(area));
    if (const int height = (area.height - 3 * band) / 2; is_stacked(area)) {
        return {0, band + side * (height + band), area.width, height};
    }
    const int width = mode == Mode::side_by_side ? (area.width - pane_gap) / 2 : area.width;
    return {side * (area.width - width), band, width, area.height - 2 * band};
}

float CompareView::scale() const {
    const glm::vec2 fitting = glm::vec2(gl::as_vector(frame_of(0).size())) / glm::vec2(gl::as_vector(picture_));
    const float fit = std::max(std::min(fitting.x, fitting.y), 1e-4F);
    return zoom_ * (fit > 1 ? std::floor(fit) : fit);
}

CompareView::Pane CompareView::pane_of(int side) const {
    Rect clip = frame_of(side);
    const glm::vec2 middle = glm::vec2(clip.x, clip.y) + glm::vec2(clip.width, clip.height) / 2.0F;
    if (const auto cut = static_cast<int>(wipe_ * static_cast<float>(area_.width)); mode == Mode::wipe) {
        clip = side == 0 ? Rect{0, clip.y, cut, clip.height} : Rect{cut, clip.y, area_.width - cut, clip.height};
    }
    return {clip, glm::round(middle - centre_ * glm::vec2(gl::as_vector(picture_)) * scale())};
}

void CompareView::draw_pane(Renderer& renderer, const Pane& pane, const gl::Texture& texture, bool has_alpha) const {
    const gl::Program& program =
        renderer.device.begin({.target = painted(), .fragment = "magnify.frag", .inputs = {{"source", texture}}});
    program.set("corner", pane.corner);
    program.set("scale", scale());
    program.set("has_alpha", has_alpha ? 1 : 0);
    const glm::ivec2 low = glm::max(glm::ivec2(pane.corner), {pane.clip.x, pane.clip.y});
    const glm::ivec2 high = glm::min(glm::ivec2(pane.corner + glm::vec2(gl::as_vector(picture_)) * scale() + 0.5F),
                                     {pane.clip.x + pane.clip.width, pane.clip.y + pane.clip.height});
    renderer.device.fill(Rect{low.x, low.y, std::max(high.x - low.x, 0), std::max(high.y - low.y, 0)});
}

void CompareView::draw_values(Canvas& canvas, const Pane& pane, const Image& shown,
                              const std::function<Pixel(int, int)>& value) const {
    const glm::vec2 low = glm::vec2(pane.clip.x, pane.clip.y) - pane.corner;
    const glm::ivec2 first = glm::max(glm::ceil(low / scale()), 0.0F);
    const glm::ivec2 end =
        glm::min(glm::ivec2((low + glm::vec2(pane.clip.width, pane.clip.height)) / scale()), gl::as_vector(picture_));
    for (int y = first.y; y < end.y; ++y) {
        for (int x = first.x; x < end.x; ++x) {
            const Pixel under = shown.at(x, y);
            const TextStyle style{.font = Font::small,
                                  .colour =
                                      2 * under.r + 5 * under.g + under.b > 1100 ? palette::backdrop : palette::text,
                                  .align = Align::centre};
            Point pen = (pane.corner + (Point(x, y) + 0.5F) * scale()) / canvas.scale() - Point(0, 21);
            for (const Pixel pixel = value(x, y); const int channel : {pixel.r, pixel.g, pixel.b}) {
                canvas.text(pen, std::to_string(channel), style);
                pen.y += 14;
            }
        }
    }
}

const gl::Target& CompareView::paint(Renderer& renderer, Size area, const Picture& a, const Picture& b,
                                     const std::string& footer) {
    area_ = area;
    picture_ = a.target.size();
    const gl::Target& target = gl::sized(target_, area, gl::Format::rgba8);
    target.clear(mix(palette::backdrop, {0}, 0.4F).srgba());
    Canvas canvas(renderer, target, Canvas::overlay_scale(area));
    const Box bounds = canvas.bounds();
    const bool shows_values = scale() >= values_scale * canvas.scale();

    if (mode == Mode::difference) {
        const Image heat = heat_map(a.pixels(), b.pixels(), gain);
        draw_pane(renderer, pane_of(0), gl::Texture(heat.size, gl::Format::rgba8, heat.pixels.data()), false);
        if (shows_values) {
            draw_values(canvas, pane_of(0), heat, [&](int x, int y) {
                const auto error = [&](std::uint8_t Pixel::*channel) {
                    return static_cast<std::uint8_t>(
                        std::abs(a.pixels().at(x, y).*channel - b.pixels().at(x, y).*channel));
                };
                return Pixel{error(&Pixel::r), error(&Pixel::g), error(&Pixel::b)};
            });
        }
    }
    const bool alone = mode == Mode::flip || mode == Mode::difference;
    for (int side = 0; side < (alone ? 1 : 2); ++side) {
        const Picture& picture = (side == 0) != swapped ? a : b;
        const Pane pane = pane_of(side);
        if (mode != Mode::difference) {
            draw_pane(renderer, pane, picture.target.texture(), picture.has_alpha);
            if (shows_values) {
                draw_values(canvas, pane, picture.pixels(), [&](int x, int y) { return picture.pixels().at(x, y); });
            }
        }
        const float top = std::max(pane.corner.y, static_cast<float>(pane.clip.y)) / canvas.scale();
        const float room = alone || is_stacked(area) ? bounds.width : bounds.width / 2;
        canvas.text({room / 2 + (bounds.width - room) * static_cast<float>(side), top - 30},
                    mode == Mode::difference ? a.caption + "  against  " + b.caption : picture.caption,
                    {.align = Align::centre, .max_width = room - 16});
    }
    if (mode == Mode::wipe) {
        const Point handle = bounds.at(wipe_, 0.5);
        canvas.rect({handle.x - 1, caption_band, 2, bounds.height - 2 * caption_band}, palette::text);
        canvas.disc(handle, 14, palette::text);
        for (const float way : {-1.0F, 1.0F}) {
            canvas.polygon({handle + Point(9 * way, 0), handle + Point(3 * way, -5), handle + Point(3 * way, 5)},
                           palette::backdrop);
        }
    }
    canvas.text(bounds.at(0.5, 1) - Point(0, 30), footer,
                {.colour = palette::muted, .align = Align::centre, .max_width = bounds.width - 16});
    canvas.flush();
    return target;
}

void CompareView::handle(const Input& input) {
    const glm::vec2 shown = glm::vec2(gl::as_vector(picture_)) * scale();
    const auto width = static_cast<float>(area_.width);
    if (input.type == Input::Type::press) {
        // With nothing to pan, a drag from anywhere moves the wipe.
        dragging_wipe_ = mode == Mode::wipe &&
                         (zoom_ == 1 || std::abs(input.place.x - wipe_ * width) < 24 * Canvas::overlay_scale(area_));
    } else if ((input.type == Input::Type::drag || input.type == Input::Type::click) && dragging_wipe_) {
        wipe_ = std::clamp(input.place.x / width, 0.0F, 1.0F);
    } else if (input.type == Input::Type::drag && zoom_ > 1) {
        centre_ -= input.moved / shown;
    } else if (input.type == Input::Type::scroll) {
        // What lies under the mouse stays there.
        const bool on_b =
            is_stacked(area_) ? input.place.y > static_cast<float>(area_.height) / 2 : input.place.x > width / 2;
        const glm::vec2 under = (input.place - pane_of(on_b ? 1 : 0).corner) / shown;
        const float before = zoom_;
        zoom_ = std::max(std::min(zoom_ * std::pow(1.414214F, input.notches),
                                  closest_scale * Canvas::overlay_scale(area_) * zoom_ / scale()),
                         1.0F);
        centre_ = zoom_ == 1 ? glm::vec2(0.5) : under + (centre_ - under) * before / zoom_;
    }
    centre_ = glm::clamp(centre_, 0.0F, 1.0F);
}

void CompareView::reset_view() {
    zoom_ = 1;
    centre_ = glm::vec2(0.5);
}

} // namespace framelab
