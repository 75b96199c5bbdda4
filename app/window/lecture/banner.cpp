#include "window/lecture/banner.hpp"

#include "window/model/lecturing.hpp"
#include "window/model/navigation.hpp"

namespace framelab {
namespace {

constexpr float banner_padding = 10;
constexpr float title_height = 21;
constexpr float caption_pitch = line_height(Font::body) + 2;
/// A title and two lines of caption.
constexpr float usual_height = 66;
constexpr float reading_width = 270;
constexpr float reading_height = 50;

/// In steps, so that resizing a window does not bake fonts at every pixel.
float stepped(float scale) {
    return std::max(std::floor(scale * 8) / 8, 0.5F);
}

void draw_reading(Canvas& canvas, Box room, const Reading& reading) {
    const Point top(room.right(), room.at(0, 0.5).y - reading_height / 2);
    const Font font = canvas.text_width(reading.text, Font::display) <= room.width ? Font::display : Font::title;
    canvas.text(top + Point(0, line_height(Font::display) - line_height(font)), reading.text,
                {.font = font, .colour = reading.colour, .align = Align::right, .max_width = room.width});
    canvas.text(top + Point(0, 32), reading.meaning,
                {.font = Font::small, .colour = palette::muted, .align = Align::right, .max_width = room.width});
}

} // namespace

void Banner::draw(Rect place) {
    if (place.height == 0) {
        return;
    }
    const Workspace& workspace = actions_.workspace;
    const Scene& scene = workspace.scene();
    Content content{scene.title, scene.summary, awaits_stop(workspace) ? std::nullopt : actions_.stage.reading(),
                    place.size(), workspace.settings().as<PictureOptions>().theme};
    if (const Stop* stop = present_stop(workspace)) {
        std::tie(content.title, content.caption) = std::tie(stop->title, stop->text);
    } else if (const Preset* preset = matching_preset(scene, workspace.settings())) {
        std::tie(content.title, content.caption) = std::tie(preset->title, preset->help);
    }
    if (std::exchange(painted_, content) != content) {
        paint(content);
    }
    picture_.value().present(place, actions_.host.size());
}

void Banner::paint(const Content& content) {
    const gl::Target& picture = gl::sized(picture_, content.size, gl::Format::rgba8);
    const Point pixels = gl::as_vector(content.size);
    // On a phone the reading stands under the caption.
    const bool is_beside = pixels.x > 6 * pixels.y;
    const float usual = stepped(is_beside ? std::min(pixels.y / usual_height, pixels.x / 680) : pixels.y / 140);

    Canvas canvas(actions_.stage.renderer(), picture, usual, content.theme);
    canvas.clear(palette::card);
    const Box all = canvas.bounds().inset(banner_padding, 4);
    const Box beside{all.right() - reading_width, all.y, reading_width, all.height};
    const Box under{all.x, all.bottom() - reading_height, all.width, reading_height};
    if (content.reading) {
        draw_reading(canvas, is_beside ? beside : under, *content.reading);
    }
    canvas.flush();

    // Long words are set smaller, until they fit.
    const Point room = usual * (is_beside ? Point(all.width - reading_width - banner_padding, all.height)
                                          : Point(all.width, all.height - reading_height));
    const auto height_at = [&](float scale) {
        // A little narrower, since letters do not scale exactly.
        const std::size_t lines = canvas.wrapped(content.caption, Font::body, 0.97F * room.x / scale).size();
        return scale * (title_height + caption_pitch * static_cast<float>(lines));
    };
    float scale = usual;
    while (scale > 0.5F && (height_at(scale) > room.y + 2 * scale ||
                            scale * canvas.text_width(content.title, Font::title) > 0.97F * room.x)) {
        scale -= 0.125F;
    }
    Canvas words(actions_.stage.renderer(), picture, scale, content.theme);
    const Point corner = (usual * all.at(0, 0) + Point(0, std::max(room.y - height_at(scale), 0.0F) / 2)) / scale;
    words.text(corner, content.title, {.font = Font::title, .max_width = room.x / scale});
    words.paragraph(corner + Point(0, title_height), content.caption, {.max_width = room.x / scale});
    words.flush();
}

} // namespace framelab
