#include "scenes/spheres/overlay.hpp"

#include "view/focus_axis.hpp"

#include <fmt/format.h>

#include <numbers>

namespace framelab::spheres {
namespace {

/// What the overlay says of one sphere.
struct Legend {
    const Traveller& sphere;
    float z;
    Colour colour;
    std::string name;
    std::string code;
    std::string remark;
};

std::array<Legend, 2> legends_of(const Run& run) {
    const Settings& settings = run.settings();
    const auto& spheres = simulation_of<Spheres>(run);
    const std::string& speed = settings.text(settings[&Options::speed]);
    const auto policy = static_cast<std::size_t>(settings.as<StepOptions>().policy);
    constexpr std::array steps{"frame", "clamped", "ticks", "blended", "mean", "snapped"};
    const double expected_ms = 1000 / spheres.focus().options.expected_rate.value;
    return {{{spheres.red(), red_z, palette::naive, "fixed step per frame", "x += " + speed,
              "the same step, however long the frame"},
             {spheres.blue(), blue_z, palette::correct, settings[&StepOptions::policy].choice_labels[policy],
              fmt::format("x += {} * DELTA_SCALE", speed),
              fmt::format("DELTA_SCALE = {} {:.1f} ms / {:.3g} ms = {:.2f}", steps.at(policy),
                          spheres.delta_scale() * expected_ms, expected_ms, spheres.delta_scale())}}};
}

std::string lead_text(double lead) {
    const char* way = lead > 0 ? "ahead" : "behind";
    if (std::abs(lead) < 0.5) {
        return "on time";
    }
    return std::abs(lead) < lap_length / 10 ? fmt::format("{:.0f} units {}", std::abs(lead), way)
                                            : fmt::format("{:.1f} laps {}", std::abs(lead) / lap_length, way);
}

/// The animation error of a log's frames, as the player saw it: the present one's, and the worst of the last second.
struct SeenError {
    float now_ms = 0;
    float worst_ms = 0;
};

SeenError seen_error(const Run& run) {
    if (!run.plays_log()) {
        return {};
    }
    const LogTimeline& trace = *run.log();
    const Duration time = run.frame().time % trace.length();
    return {trace.errors_ms[trace.frame_at(time)], trace.peak(trace.error_sizes, time - 1s, time + 1ns)};
}

/// A card has a title line, and as many of code, lead and remark as its height allows.
void draw_legend(Canvas& canvas, Box card, const Legend& legend, const std::string& lead) {
    canvas.card(card);
    const Box inner = card.inset(12, 9);
    const std::string speed = fmt::format("{:.0f} units/s", legend.sphere.recent_speed);
    if (canvas.text_width("interpolated timestep 1000 units/s", Font::title) > inner.width) {
        canvas.text(inner.at(0, 0), legend.name, {.colour = legend.colour, .max_width = inner.width});
        canvas.text(inner.at(0, 0) + Point(0, 20), speed, {.font = Font::title});
        return;
    }
    canvas.text(inner.at(0, 0), legend.name, {.font = Font::title, .colour = legend.colour});
    canvas.text(inner.at(1, 0), speed, {.font = Font::title, .align = Align::right});
    const float code_width = canvas.text(inner.at(0, 0) + Point(0, 22), legend.code, {.max_width = inner.width});
    if (canvas.text_width(lead, Font::small) + code_width + 8 < inner.width) {
        canvas.text(inner.at(1, 0) + Point(0, 23), lead, {.font = Font::small, .align = Align::right});
    }
    if (inner.height > 50) {
        canvas.text(inner.at(0, 0) + Point(0, 44), legend.remark,
                    {.font = Font::small, .colour = palette::muted, .max_width = inner.width});
    }
}

/// Side by side; in a tall and narrow picture, one above the other.
void draw_legends(Canvas& canvas, const Spheres& spheres, const std::array<Legend, 2>& legends, SeenError error) {
    const Box bounds = canvas.bounds();
    const bool stacked = bounds.width < 640 && bounds.height > 1.1F * bounds.width;
    const float width = stacked ? bounds.width - 24 : std::min((bounds.width - 32) / 2, 380.0F);
    const float height = width < 300 || bounds.height < 330 ? 58 : 77;
    const Box first{stacked ? 12 : bounds.width / 2 - 4 - width, 12, width, height};
    const Box second{stacked ? 12 : first.right() + 8, stacked ? first.bottom() + 6 : 12, width, height};
    draw_legend(canvas, first, legends[0], lead_text(spheres.lead_of(spheres.red())));
    draw_legend(canvas, second, legends[1],
                error.worst_ms >= 1 ? fmt::format("seen {:.0f} ms off", error.worst_ms)
                                    : lead_text(spheres.lead_of(spheres.blue())));
}

/// A mark on the track for each of the last frames, as a strobe would leave: equal steps, or changing ones.
void draw_marks(Canvas& canvas, const Camera& camera, const Spheres& spheres, const Legend& legend) {
    const std::array<glm::vec3, 2> centres = spheres.centres();
    const auto on_canvas = [&](glm::vec3 point) { return Point(camera.project(point)) / canvas.scale(); };
    for (std::size_t age = std::min(legend.sphere.marks_left, Traveller::marks_kept) + 1; age-- > 0;) {
        const float x = age == 0 ? static_cast<float>(legend.sphere.x) : legend.sphere.mark(age);
        const glm::vec3 inner(x, 0, legend.z - 98);
        const glm::vec3 outer(x, 0, legend.z - 122);
        if (std::none_of(centres.begin(), centres.end(),
                         [&](glm::vec3 centre) { return camera.hides(centre, (inner + outer) / 2.0F); })) {
            const float freshness = 1 - static_cast<float>(age) / (Traveller::marks_kept + 1);
            canvas.line(on_canvas(inner), on_canvas(outer), legend.colour.in(Theme::dark).faded(freshness),
                        1.5F / std::max(canvas.scale() / 1.5F, 1.0F));
        }
    }
}

/// A dashed outline of the sphere that an exact clock would give.
void draw_ghost(Canvas& canvas, const Camera& camera, glm::vec3 ghost) {
    const glm::vec3 sight = glm::normalize(ghost - camera.eye());
    const glm::vec3 side = glm::normalize(glm::cross(sight, camera.rays()[1]));
    const glm::vec3 up = glm::cross(side, sight);
    constexpr int dashes = 24;
    const auto on_outline = [&](float dash) {
        const float angle = dash * 2 * std::numbers::pi_v<float> / dashes;
        return Point(camera.project(ghost + 1.05F * sphere_radius * (std::cos(angle) * side + std::sin(angle) * up))) /
               canvas.scale();
    };
    for (int i = 0; i < dashes; ++i) {
        const auto dash = static_cast<float>(i);
        canvas.line(on_outline(dash), on_outline(dash + 0.5F), Colour{0xffffff}.faded(0.6F), 1.2F);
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

void draw_overlay(const Run& run, Canvas& canvas) {
    const auto& spheres = simulation_of<Spheres>(run);
    const Camera camera = camera_of(run);
    const std::array<Legend, 2> legends = legends_of(run);
    const SeenError error = seen_error(run);
    const double exact_x = spheres.exact().x - error.now_ms / 1000 * spheres.exact().recent_speed;
    for (const Legend& legend : legends) {
        draw_marks(canvas, camera, spheres, legend);
        if (std::abs(legend.sphere.x - exact_x) > 0.5) {
            draw_ghost(canvas, camera, {exact_x, sphere_height, legend.z});
        }
    }
    draw_legends(canvas, spheres, legends, error);
    const Box room = draw_footer(run, canvas, "marks: frames · dashes: exact clock");
    if (spheres.focus().options.enabled) {
        draw_focus(canvas, room, camera, spheres);
    }
    if (const Box bounds = canvas.bounds(); run.settings().as<Options>().diagram) {
        const float width = std::min(bounds.width - 24, 400.0F);
        draw_diagram(run, canvas, {bounds.width - 12 - width, bounds.height - footer_height - 134, width, 130});
    }
}

} // namespace framelab::spheres
