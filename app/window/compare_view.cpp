#include "window/compare_view.hpp"

#include "engine/image/difference.hpp"

#include <algorithm>
#include <cmath>

namespace framelab {
namespace {

constexpr int pane_gap = 4;
constexpr float heading_band = 50;
constexpr float footer_band = 26;
/// Screen pixels to one of the picture's: from where its values are printed, and at the closest.
constexpr float values_scale = 48;
constexpr float closest_scale = 128;

float caption_scale(Size area, const PictureOptions& options) {
    return Canvas::overlay_scale(area, options.text_scale, {400, 300}, options.density);
}

/// What a side is, and under that its figures, in cells of one width so that they do not shake as they count.
void draw_heading(Canvas& canvas, Box band, const CompareView::Picture& side) {
    canvas.text(band.at(0.5, 0) + Point(0, side.figures.empty() ? 26 : 5), side.caption,
                {.align = Align::centre, .max_width = band.width - 16});
    const auto count = static_cast<float>(side.figures.size());
    const float cell = std::min((band.width - 8) / std::max(count, 1.0F), 260.0F);
    const auto fit = [&](Font font) {
        return std::all_of(side.figures.begin(), side.figures.end(),
                           [&](const Figure& figure) { return canvas.text_width(figure.text, font) < cell - 8; });
    };
    const Font font = fit(Font::title) ? Font::title : fit(Font::body) ? Font::body : Font::small;
    Point pen = band.at(0.5, 0) + Point(-cell * (count - 1) / 2, 25);
    for (const Figure& figure : side.figures) {
        canvas.text(pen, figure.text,
                    {.font = font, .colour = figure.colour, .align = Align::centre, .max_width = cell});
        pen.x += cell;
    }
}

} // namespace

CompareView::CompareView(Renderer& renderer)
    : renderer_(renderer), magnify_(renderer.device.program({.fragment = "magnify.frag"})) {}

Size CompareView::picture_size(Size area, const PictureOptions& options, Size subject_shape) const {
    const float canvas_scale = caption_scale(area, options);
    return frame_in(area, canvas_scale, stacks(area, canvas_scale, subject_shape), 0).size();
}

bool CompareView::stacks(Size area, float canvas_scale, Size picture) const {
    const auto fit = [&](bool stacked) {
        const glm::vec2 shares = glm::vec2(gl::as_vector(frame_in(area, canvas_scale, stacked, 0).size())) /
                                 glm::vec2(gl::as_vector(picture));
        return std::min(shares.x, shares.y);
    };
    return look.mode == Mode::side_by_side && fit(true) > fit(false);
}

Rect CompareView::frame_in(Size area, float canvas_scale, bool stacked, int side) const {
    const auto heading = static_cast<int>(heading_band * canvas_scale);
    const int rows = area.height - static_cast<int>(footer_band * canvas_scale);
    if (stacked) {
        return {0, heading + side * (rows / 2), area.width, rows / 2 - heading};
    }
    const int width = look.mode == Mode::side_by_side ? (area.width - pane_gap) / 2 : area.width;
    return {side * (area.width - width), heading, width, rows - heading};
}

float CompareView::scale() const {
    const glm::vec2 fitting = glm::vec2(gl::as_vector(frame_of(0).size())) / glm::vec2(gl::as_vector(picture_));
    const float fit = std::max(std::min(fitting.x, fitting.y), 1e-4F);
    // Whole multiples keep pixels square, which is worth some room but not much.
    return static_cast<float>(look.zoom) * (std::floor(fit) > 0.9F * fit ? std::floor(fit) : fit);
}

CompareView::Pane CompareView::pane_of(int side) const {
    Rect clip = frame_of(side);
    const glm::vec2 middle = glm::vec2(clip.x, clip.y) + glm::vec2(clip.width, clip.height) / 2.0F;
    if (const auto cut = static_cast<int>(static_cast<float>(look.wipe) * static_cast<float>(area_.width));
        look.mode == Mode::wipe) {
        clip = side == 0 ? Rect{0, clip.y, cut, clip.height} : Rect{cut, clip.y, area_.width - cut, clip.height};
    }
    return {clip, glm::round(middle - glm::vec2(look.centre) * glm::vec2(gl::as_vector(picture_)) * scale())};
}

void CompareView::draw_pane(const Pane& pane, const Picture& picture, const Picture* subtract) const {
    renderer_.device.begin({.program = magnify_,
                            .target = target_.value(),
                            .inputs = {{"source", picture.target.texture()},
                                       {"subtracted", (subtract != nullptr ? *subtract : picture).target.texture()}}});
    std::vector<glm::vec3> heat;
    heat.reserve(heat_stops.size());
    for (const Pixel stop : heat_stops) {
        heat.push_back(glm::vec3(stop.r, stop.g, stop.b) / 255.0F);
    }
    magnify_.set("heat", heat);
    magnify_.set("gain", subtract != nullptr ? static_cast<float>(look.gain) : 0);
    magnify_.set("corner", pane.corner);
    magnify_.set("scale", scale());
    magnify_.set("has_alpha", glm::ivec2(picture.has_alpha, subtract != nullptr && subtract->has_alpha));
    const glm::ivec2 low = glm::max(glm::ivec2(pane.corner), {pane.clip.x, pane.clip.y});
    const glm::ivec2 high = glm::min(glm::ivec2(pane.corner + glm::vec2(gl::as_vector(picture_)) * scale() + 0.5F),
                                     {pane.clip.x + pane.clip.width, pane.clip.y + pane.clip.height});
    renderer_.device.fill(Rect{low.x, low.y, std::max(high.x - low.x, 0), std::max(high.y - low.y, 0)});
}

void CompareView::draw_values(Canvas& canvas, const Pane& pane, const Picture& picture, const Picture* subtract) const {
    const glm::vec2 low = glm::vec2(pane.clip.x, pane.clip.y) - pane.corner;
    const glm::ivec2 first = glm::max(glm::ceil(low / scale()), 0.0F);
    const glm::ivec2 end =
        glm::min(glm::ivec2((low + glm::vec2(pane.clip.width, pane.clip.height)) / scale()), gl::as_vector(picture_));
    for (int y = first.y; y < end.y; ++y) {
        for (int x = first.x; x < end.x; ++x) {
            Pixel pixel = picture.pixels().at(x, y);
            if (subtract != nullptr) {
                for (const auto channel : {&Pixel::r, &Pixel::g, &Pixel::b}) {
                    pixel.*channel =
                        static_cast<std::uint8_t>(std::abs(pixel.*channel - subtract->pixels().at(x, y).*channel));
                }
            }
            const Pixel under = subtract == nullptr
                                    ? pixel
                                    : heat_colour(static_cast<float>(look.gain) *
                                                  static_cast<float>(std::max({pixel.r, pixel.g, pixel.b})) / 255);
            const TextStyle style{.font = Font::small,
                                  .colour =
                                      2 * under.r + 5 * under.g + under.b > 1100 ? Colour{0x000000} : Colour{0xffffff},
                                  .align = Align::centre};
            Point pen = (pane.corner + (Point(x, y) + 0.5F) * scale()) / canvas.scale() - Point(0, 21);
            for (const int channel : {pixel.r, pixel.g, pixel.b}) {
                canvas.text(pen, std::to_string(channel), style);
                pen.y += 14;
            }
        }
    }
}

void CompareView::paint(Size area, const PictureOptions& options, const Picture& a, const Picture& b,
                        const Footer& footer) {
    area_ = area;
    picture_ = a.target.size();
    canvas_scale_ = caption_scale(area, options);
    stacked_ = stacks(area, canvas_scale_, picture_);
    Canvas canvas(renderer_, gl::sized(target_, area, gl::Format::rgba8), canvas_scale_, options.theme);
    canvas.clear(palette::card);
    const Box bounds = canvas.bounds();

    const bool alone = look.mode == Mode::flip || look.mode == Mode::difference;
    for (int side = 0; side < (alone ? 1 : 2); ++side) {
        const Picture& picture = (side == 0) != swapped ? a : b;
        const Picture* subtract = look.mode != Mode::difference ? nullptr : swapped ? &a : &b;
        const Pane pane = pane_of(side);
        draw_pane(pane, picture, subtract);
        if (scale() >= values_scale * canvas.scale() && picture.pixels) {
            draw_values(canvas, pane, picture, subtract);
        }
    }
    for (int side = 0; side < (look.mode == Mode::flip ? 1 : 2); ++side) {
        const Pane pane = pane_of(side);
        const float top = std::max(pane.corner.y, static_cast<float>(pane.clip.y)) / canvas.scale();
        const float width = look.mode == Mode::flip || stacked_ ? bounds.width : bounds.width / 2;
        draw_heading(canvas,
                     {(bounds.width - width) * static_cast<float>(side), top - heading_band, width, heading_band},
                     (side == 0) != swapped ? a : b);
    }
    if (look.mode == Mode::wipe) {
        const Point handle = bounds.at(static_cast<float>(look.wipe), 0.5);
        canvas.rect({handle.x - 1, heading_band, 2, bounds.height - heading_band - footer_band}, palette::text);
        canvas.disc(handle, 14, palette::text);
        for (const float way : {-1.0F, 1.0F}) {
            canvas.polygon({handle + Point(9 * way, 0), handle + Point(3 * way, -5), handle + Point(3 * way, 5)},
                           palette::backdrop);
        }
    }
    canvas.text(bounds.at(0.5, 1) - Point(0, 21), footer.text,
                {.font = footer.is_secondary ? Font::small : Font::body,
                 .colour = footer.is_secondary ? palette::muted : palette::text,
                 .align = Align::centre,
                 .max_width = bounds.width - 16});
    canvas.flush();
}

void CompareView::handle(const Input& input) {
    const glm::vec2 shown = glm::vec2(gl::as_vector(picture_)) * scale();
    const auto width = static_cast<float>(area_.width);
    if (input.type == Input::Type::press) {
        // With nothing to pan, a drag from anywhere moves the wipe.
        dragging_wipe_ = look.mode == Mode::wipe &&
                         (look.zoom == 1 || std::abs(input.place.x - look.wipe * width) < 24 * canvas_scale_);
    } else if ((input.type == Input::Type::drag || input.type == Input::Type::click) && dragging_wipe_) {
        look.wipe = std::clamp(input.place.x / width, 0.0F, 1.0F);
    } else if (input.type == Input::Type::drag && look.zoom > 1) {
        look.centre -= glm::dvec2(input.moved / shown);
    } else if (input.type == Input::Type::scroll) {
        // What lies under the mouse stays there.
        const bool on_b = stacked_ ? input.place.y > static_cast<float>(area_.height) / 2 : input.place.x > width / 2;
        const glm::dvec2 under = (input.place - pane_of(on_b ? 1 : 0).corner) / shown;
        const double before = look.zoom;
        look.zoom = std::max(std::min(look.zoom * std::pow(1.414214, input.notches),
                                      closest_scale * canvas_scale_ * look.zoom / scale()),
                             1.0);
        look.centre = look.zoom == 1 ? glm::dvec2(0.5) : under + (look.centre - under) * before / look.zoom;
    }
    look.centre = glm::clamp(look.centre, 0.0, 1.0);
}

} // namespace framelab
