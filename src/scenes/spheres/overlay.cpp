#include "scenes/focus_view.hpp"
#include "scenes/spheres/view.hpp"

#include <fmt/format.h>

#include <array>
#include <cmath>
#include <numbers>

namespace framelab::spheres {
namespace {

struct Legend {
    const Traveller& sphere;
    float z;
    Colour colour;
    std::string name;
    std::string code;
};

Legend blue_legend(const Run& run) {
    const Settings& settings = run.settings();
    constexpr std::array codes{"x += {} * DELTA_SCALE",           "x += {} * min(DELTA_SCALE, limit)",
                               "each tick: x += {} * TICK_SCALE", "each tick: x += {} * TICK_SCALE; lerp",
                               "x += {} * mean(DELTA_SCALE)",     "x += {} * snap(DELTA_SCALE)"};
    const auto policy = static_cast<std::size_t>(settings.integer("policy"));
    return {simulation_of<Spheres>(run).blue(), blue_z, palette::correct, settings.row("policy").choice_labels[policy],
            fmt::format(fmt::runtime(codes.at(policy)), settings.text("speed"))};
}

void draw_legend(Canvas& canvas, Box card, const Legend& legend, double exact_distance, double longest) {
    canvas.card(card);
    const Box inner = card.inset(12, 10);
    const float speed_width = canvas.text(inner.at(1, 0), fmt::format("{:.0f} units/s", legend.sphere.recent_speed),
                                          {.font = Font::title, .align = Align::right});
    canvas.text(inner.at(0, 0), legend.name,
                {.font = Font::title, .colour = legend.colour, .max_width = inner.width - speed_width - 8});
    canvas.text(inner.at(0, 0) + Point(0, 22), legend.code, {.max_width = inner.width});

    // The whole distance, with a notch for each lap: a still picture cannot tell who has wrapped.
    const Box bar{inner.x, inner.y + 46, inner.width, 7};
    const auto share = [&](double distance) { return static_cast<float>(distance / longest); };
    canvas.rect(bar, palette::line, 3);
    canvas.rect({bar.x, bar.y, bar.width * share(legend.sphere.distance), bar.height}, legend.colour, 3);
    for (int lap = 1; lap * lap_length < longest && longest < 40 * lap_length; ++lap) {
        canvas.rect({bar.at(share(lap * lap_length), 0).x, bar.y, 1.5, bar.height}, palette::card);
    }
    canvas.rect({bar.at(share(exact_distance), 0).x - 1, bar.y - 3, 2, bar.height + 6}, palette::exact);

    const double error = std::round(legend.sphere.distance - exact_distance);
    const std::string verdict =
        error == 0 ? "on the exact clock" : fmt::format("{:.0f} {}", std::abs(error), error > 0 ? "ahead" : "behind");
    const float verdict_width = canvas.text({inner.right(), bar.bottom() + 6}, verdict,
                                            {.font = Font::small, .colour = palette::muted, .align = Align::right});
    canvas.text({inner.x, bar.bottom() + 6},
                fmt::format("lap {} · {:.0f} units", legend.sphere.laps + 1, legend.sphere.distance),
                {.font = Font::small, .colour = palette::muted, .max_width = inner.width - verdict_width - 8});
}

/// A dashed outline of the sphere that an exact clock would give, and a name on the real one.
void mark_sphere(Canvas& canvas, const Camera& camera, const Legend& legend, double exact_x) {
    const glm::vec3 ghost(exact_x, sphere_height, legend.z);
    const glm::vec3 sight = glm::normalize(ghost - camera.eye());
    const glm::vec3 side = glm::normalize(glm::cross(sight, camera.rays()[1]));
    const glm::vec3 up = glm::cross(side, sight);
    constexpr int dashes = 20;
    const auto on_outline = [&](float dash) {
        const float angle = dash * 2 * std::numbers::pi_v<float> / dashes;
        return Point(camera.project(ghost + 1.07F * sphere_radius * (std::cos(angle) * side + std::sin(angle) * up))) /
               canvas.scale();
    };
    for (int i = 0; i < dashes; ++i) {
        const auto dash = static_cast<float>(i);
        canvas.line(on_outline(dash), on_outline(dash + 0.55F), palette::exact.faded(0.7F), 1.5);
    }

    const glm::vec3 seen = camera.project({legend.sphere.x, sphere_height, legend.z}) / canvas.scale();
    const float clearance = 1.15F * sphere_radius * seen.z + 4;
    canvas.tag({seen.x, legend.z > 0 ? seen.y - clearance - 20 : seen.y + clearance}, legend.name,
               {.font = Font::small, .colour = legend.colour, .align = Align::centre});
}

} // namespace

void draw_overlay(const Run& run, Canvas& canvas) {
    const auto& spheres = simulation_of<Spheres>(run);
    const Camera camera = spheres.camera();
    const std::array<Legend, 2> legends{
        Legend{spheres.red(), red_z, palette::naive, "fixed step per frame", "x += " + run.settings().text("speed")},
        blue_legend(run)};
    for (const Legend& legend : legends) {
        mark_sphere(canvas, camera, legend, spheres.exact().x);
    }

    const Box bounds = canvas.bounds();
    // A narrow picture has height to spare.
    const bool stacked = bounds.width < 640;
    const float width = stacked ? bounds.width - 24 : std::min((bounds.width - 36) / 2, 400.0F);
    const Box first{stacked ? 12 : bounds.width / 2 - 6 - width, 12, width, 92};
    const Box second = stacked ? Box{first.x, first.bottom() + 6, width, 92} : Box{first.right() + 12, 12, width, 92};
    const double longest =
        lap_length *
        std::ceil(std::max({spheres.red().distance, spheres.blue().distance, spheres.exact().distance, 1.0}) /
                  lap_length);
    draw_legend(canvas, first, legends[0], spheres.exact().distance, longest);
    draw_legend(canvas, second, legends[1], spheres.exact().distance, longest);

    draw_footer(run, canvas, "dashed: exact clock");
    if (run.settings().is_on("dof")) {
        const Box axis{bounds.width / 2 - (stacked ? 35.0F : 20.0F), bounds.height - (stacked ? 49.0F : 21.0F), 120, 3};
        canvas.text(axis.at(0, 0.5) + Point(-46, -7), "focus",
                    {.font = Font::small, .colour = palette::notice, .align = Align::right});
        draw_focus_axis(canvas, axis, spheres.lens().focus);
        for (std::size_t i = 0; i < legends.size(); ++i) {
            canvas.disc(axis.at(camera.position_at(camera.depth(spheres.centres()[i])), 0.5), 4, legends[i].colour);
        }
    }
}

} // namespace framelab::spheres
