#include "demo/spheres/overlay.hpp"

#include "demo/dof/focus_axis.hpp"
#include "demo/spheres/captions.hpp"

#include <numbers>

namespace framelab::spheres {
namespace {

/// A card has a title line, and as many of code, standing and remark as its height allows.
void draw_card(Canvas& canvas, Box card, const Caption& caption, Colour colour, bool is_mean) {
    canvas.card(card);
    const Box inner = card.inset(12, 9);
    // A narrow card gives the name and the speed a line each, and has no room for the remark.
    const bool is_narrow = canvas.text_width("interpolated timestep mean 1000 units/s", Font::title) > inner.width;
    canvas.text(inner.at(0, 0), caption.name,
                {.font = is_narrow ? Font::body : Font::title, .colour = colour, .max_width = inner.width});
    const float speed_width = canvas.text_width(caption.speed, Font::title);
    const Point speed = is_narrow ? inner.at(0, 0) + Point(0, 20) : inner.at(1, 0) - Point(speed_width, 0);
    canvas.text(speed, caption.speed, {.font = Font::title});
    if (is_mean && speed_width + 40 < inner.width) {
        canvas.text(speed + Point(is_narrow ? speed_width + 6 : -6, 3), "mean",
                    {.font = Font::small, .colour = palette::muted, .align = is_narrow ? Align::left : Align::right});
    }
    if (const float line = is_narrow ? 43 : 22; line < inner.height) {
        const float code_width = canvas.text(inner.at(0, 0) + Point(0, line), caption.code, {.max_width = inner.width});
        if (canvas.text_width(caption.standing, Font::small) + code_width + 8 < inner.width) {
            canvas.text(inner.at(1, 0) + Point(0, line + 1), caption.standing,
                        {.font = Font::small, .align = Align::right});
        }
    }
    if (!is_narrow && inner.height > 50) {
        canvas.text(inner.at(0, 0) + Point(0, 44), caption.remark,
                    {.font = Font::small, .colour = palette::muted, .max_width = inner.width});
    }
}

/// Side by side; in a tall and narrow picture, one above the other. Gives their bottom.
float draw_cards(Canvas& canvas, const std::array<Caption, 2>& captions, bool is_mean) {
    const Box bounds = canvas.bounds();
    const bool stacked = bounds.width < 640 && bounds.height > 1.1F * bounds.width;
    const float width = stacked ? bounds.width - 24 : std::min((bounds.width - 32) / 2, 380.0F);
    const float height = bounds.height < (width < 370 ? 330 : 250) || width < 180 ? 58 : 77;
    const Box first{stacked ? 12 : bounds.width / 2 - 4 - width, 12, width, height};
    const Box second{stacked ? 12 : first.right() + 8, stacked ? first.bottom() + 6 : 12, width, height};
    draw_card(canvas, first, captions[0], palette::naive, is_mean);
    draw_card(canvas, second, captions[1], palette::correct, is_mean);
    return second.bottom();
}

/// A dashed outline where a sphere should be. It passes behind the other sphere, if that is nearer.
void draw_ghost(Canvas& canvas, const Camera& camera, glm::vec3 ghost, glm::vec3 other, Colour colour,
                const std::string& name) {
    const glm::vec3 sight = glm::normalize(ghost - camera.eye());
    const glm::vec3 side = glm::normalize(glm::cross(sight, camera.rays()[1]));
    const glm::vec3 up = glm::cross(side, sight);
    const auto on_canvas = [&](glm::vec3 point) { return Point(camera.project(point)) / canvas.scale(); };
    constexpr int dashes = 24;
    const auto on_outline = [&](float dash) {
        const float angle = dash * 2 * std::numbers::pi_v<float> / dashes;
        return ghost + sphere_radius * (std::cos(angle) * side + std::sin(angle) * up);
    };
    const Colour tint = mix(colour.in(Theme::dark), Colour{0xffffff}, 0.45F);
    for (int i = 0; i < dashes; ++i) {
        if (const auto dash = static_cast<float>(i); !camera.hides(other, on_outline(dash + 0.25F))) {
            canvas.line(on_canvas(on_outline(dash)), on_canvas(on_outline(dash + 0.55F)), tint, 1.5F);
        }
    }
    if (const Point top = on_canvas(ghost) - Point(0, sphere_radius * camera.project(ghost).z / canvas.scale() + 24);
        !name.empty() && canvas.bounds().height >= 330 && canvas.bounds().holds(top)) {
        canvas.tag(top, name + " should be here", {.font = Font::small, .colour = colour, .align = Align::centre});
    }
}

void draw_focus(Canvas& canvas, Box room, const Camera& camera, const Spheres& spheres) {
    constexpr float width = 240;
    if (room.width < width) {
        return;
    }
    const Box card{std::clamp(canvas.bounds().width / 2 - width / 2, room.x, room.right() - width), room.y - 4, width,
                   room.height + 4};
    const Box axis{card.x + 90, card.at(0, 0.5).y, 112, 3};
    canvas.rect(card, palette::card.faded(0.85F), 5);
    canvas.text({card.x + 8, axis.y - 5.5F}, "focus", {.font = Font::small, .colour = palette::notice});
    draw_focus_axis(canvas, axis, spheres.focus().lens().focus);
    for (std::size_t i = 0; const glm::vec3 centre : spheres.centres()) {
        canvas.disc(axis.at(camera.position_at(camera.depth(centre)), 0.5), 4, palette::series(i++));
    }
}

} // namespace

void draw_plumb_lines(const Run& run, Canvas& canvas, Box rows) {
    const Camera camera = camera_of(run);
    for (std::size_t i = 0; const glm::vec3 centre : simulation_of<Spheres>(run).centres()) {
        canvas.rect({camera.project(centre).x / canvas.scale() - 1, rows.y, 2, rows.height},
                    palette::series(i++).in(Theme::dark));
    }
}

void draw_overlay(const Run& run, Canvas& canvas, Occasion occasion) {
    const auto& spheres = simulation_of<Spheres>(run);
    const Camera camera = camera_of(run);
    const std::array<glm::vec3, 2> centres = spheres.centres();
    const auto due_x = static_cast<float>(on_time_when_seen(run).x);
    for (std::size_t i = 0; i < centres.size(); ++i) {
        if (const float gap = std::abs(centres.at(i).x - due_x); gap > 0.5F) {
            draw_ghost(canvas, camera, {due_x, sphere_height, centres.at(i).z}, centres.at(1 - i), palette::series(i),
                       gap < 1.7F * sphere_radius ? ""
                       : i == 0                   ? "red"
                                                  : "blue");
        }
    }
    const float cards_bottom = draw_cards(canvas, captions_of(run, occasion.is_playing()), occasion.is_playing());
    const bool has_diagram = run.settings().as<Options>().diagram;
    if (!occasion.is_playing() && !has_diagram && run.frame().index > 0 && canvas.bounds().height >= 330) {
        canvas.tag({canvas.bounds().width / 2, cards_bottom + 6}, "This frame took " + steps_of_frame(run),
                   {.align = Align::centre});
    }
    const bool may_tear = run.settings().as<PresentConfig>().present == PresentMode::immediate;
    const Box room = draw_footer(
        run, canvas, may_tear ? "the upright lines break at a tear" : "marks: frames · dashes: where it should be");
    if (spheres.focus().options.enabled) {
        draw_focus(canvas, room, camera, spheres);
    }
    if (const Box bounds = canvas.bounds(); has_diagram) {
        const float width = std::min(bounds.width - 24, 400.0F);
        const float top = camera.is_trackside() ? cards_bottom + 6 : bounds.height - footer_height - 134;
        draw_diagram(run, canvas, {bounds.width - 12 - width, top, width, 130});
    }
}

} // namespace framelab::spheres
