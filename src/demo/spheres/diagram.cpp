#include "demo/spheres/overlay.hpp"

#include <fmt/format.h>

// A thin lens of focal length f images a depth d at 1 / (1/f − 1/d) behind it. The sensor stands at the image of the
// plane of focus, and cuts any other point's cone of light in a circle. Depths are to scale among themselves; the lens
// and what lies behind it are enlarged.

namespace framelab::spheres {

void draw_diagram(const Run& run, Canvas& canvas, Box card) {
    const auto& spheres = simulation_of<Spheres>(run);
    const Camera camera = camera_of(run);
    const Lens lens = spheres.focus().lens();
    const int rows = run.settings().as<PictureOptions>().size.height;
    const float aperture = camera.aperture_for(Lens{0, lens.max_blur}.sigma(1, rows));
    constexpr TextStyle caption{.font = Font::small, .colour = palette::muted, .align = Align::centre};

    canvas.card(card);
    const Box area{card.x + 36, card.y + 26, card.width - 60, card.height - 52};
    const Point centre = area.at(0.36F, 0.5);
    const float half_lens = area.height / 2 * (0.35F + 0.65F * static_cast<float>(std::sqrt(lens.max_blur / 100)));
    const glm::vec2 range = camera.depth_range();
    const auto x_of = [&](float depth) {
        return glm::mix(area.at(0.6F, 0).x, area.right() - 8,
                        glm::clamp((depth - range.x) / (range.y - range.x), -0.2F, 1.0F));
    };
    const auto image_of = [&](float depth) {
        const float focal_length = 0.6F * range.x;
        const auto behind = [&](float object) { return 1 / (1 / focal_length - 1 / std::max(object, 0.9F * range.x)); };
        return (centre.x - area.x) * behind(depth) / behind(0.96F * range.x);
    };
    const float sensor = centre.x - image_of(camera.depth_at(lens.focus));
    canvas.line(area.at(0, 0.5), area.at(1, 0.5), palette::line);

    for (std::size_t i = 0; const glm::vec3 sphere : centres_of(spheres, camera)) {
        const Colour colour = palette::series(i);
        const float depth = camera.depth(sphere);
        const float tilt = (i == 0 ? 0.16F : -0.16F) * area.height;
        const Point point(x_of(depth), centre.y - tilt);
        const Point image = centre + Point(-image_of(depth), tilt * image_of(depth) / (point.x - centre.x));
        const Point top = centre - Point(0, half_lens);
        const Point bottom = centre + Point(0, half_lens);
        const auto on_sensor = [&](Point rim) { return glm::mix(rim, image, (centre.x - sensor) / image_of(depth)); };
        canvas.polygon({point, top, bottom}, colour.faded(0.13F));
        for (const Point rim : {top, bottom}) {
            canvas.polyline(std::array{point, rim, on_sensor(rim)}, colour.faded(0.8F));
        }
        const float side = i == 0 ? -3.0F : 2.0F;
        canvas.line(on_sensor(top) + Point(side, 0.8F), on_sensor(bottom) + Point(side, -0.8F), colour, 4);
        canvas.disc(point, 6, colour);
        // A disc is four of its σ across.
        canvas.text(card.at(i == 0 ? 0.62F : 0.84F, 0) + Point(0, 7),
                    fmt::format("{} {:.1f} px", i == 0 ? "red" : "blue",
                                4 * aperture * std::abs(camera.parallax(depth, lens.focus))),
                    {.font = Font::small, .colour = colour, .align = Align::centre});
        ++i;
    }

    std::vector<Point> glass;
    for (int i = 0; i < 24; ++i) {
        const float angle = glm::radians(15.0F * static_cast<float>(i));
        glass.push_back(centre +
                        Point(5 * std::sin(angle) * std::abs(std::sin(angle)), (half_lens + 2) * std::cos(angle)));
    }
    canvas.polygon(glass, palette::text.faded(0.25F));
    canvas.polyline(glass, palette::text, 1, true);
    canvas.line({sensor, area.y}, {sensor, area.bottom()}, palette::text);
    const float plane = x_of(camera.depth_at(lens.focus));
    canvas.line({plane, area.y}, {plane, area.bottom()}, palette::notice, 1.5);

    canvas.text(card.at(0, 0) + Point(12, 7), "Circles of confusion", {.font = Font::small});
    canvas.text({sensor, area.bottom() + 5}, "sensor", caption);
    canvas.text({centre.x, area.bottom() + 5}, "lens", caption);
    canvas.text({std::min(plane, card.right() - 54), area.bottom() + 5}, "plane of focus",
                {.font = Font::small, .colour = palette::notice, .align = Align::centre});
}

} // namespace framelab::spheres
