#include "scenes/spheres/view.hpp"

#include "mesh/primitives.hpp"
#include "scenes/focus_view.hpp"

#include <glm/gtc/constants.hpp>

#include <array>
#include <cmath>
#include <memory>
#include <optional>

namespace framelab::spheres {
namespace {

constexpr Colour ground_colour{0x224422};
constexpr Colour ambient_colour{0x333333};
constexpr std::array<Colour, 2> sphere_colours{{{0xff1111}, {0x3333ff}}};
/// How far the light is taken to spread, in units on the ground, at a shadow's edge.
constexpr float shadow_softness = 36;

/// The pixels that a sphere may touch.
Rect outline_of(const Camera& camera, glm::vec3 centre) {
    // Off the axis a sphere projects to an ellipse, longer by about its distance over its depth.
    const glm::vec3 projected = camera.project(centre);
    const float radius =
        2 + sphere_radius * projected.z * glm::distance(centre, camera.eye()) / (camera.depth(centre) - sphere_radius);
    const glm::ivec2 first = glm::floor(glm::vec2(projected) - radius);
    const int side = static_cast<int>(2 * radius) + 2;
    return {first.x, first.y, side, side};
}

/// A part of the ground as two triangles, a little too large, to leave room for the ground's smooth edge.
std::array<glm::vec2, 6> ground_triangles(const Camera& camera, glm::vec2 low, glm::vec2 high) {
    const auto corner = [&](bool right, bool far) {
        const glm::vec2 place =
            glm::clamp(glm::mix(low, high, glm::bvec2(right, far)), -ground_half_size, ground_half_size);
        const glm::vec3 point(place.x, 0, place.y);
        const float margin =
            std::min(2 / camera.project(point).z * glm::distance(point, camera.eye()) / camera.eye().y, 150.0F);
        return glm::vec2(camera.project(point + margin * glm::vec3(right ? 1 : -1, 0, far ? 1 : -1)));
    };
    return {corner(false, false), corner(true, false), corner(true, true),
            corner(false, false), corner(true, true),  corner(false, true)};
}

/// The ground that a sphere darkens: around its foot, and where the cone of its soft shadow lands.
std::array<glm::vec2, 6> shadow_triangles(const Camera& camera, glm::vec3 centre) {
    glm::vec2 low = glm::vec2(centre.x, centre.z) - 1.5F * sphere_radius;
    glm::vec2 high = low + 3 * sphere_radius;
    const glm::vec3 axis = glm::normalize(centre - light_position);
    const glm::vec3 side = glm::normalize(glm::cross(axis, {0, 1, 0}));
    constexpr int corners = 12;
    for (int i = 0; i < corners; ++i) {
        const float angle = glm::two_pi<float>() * static_cast<float>(i) / corners;
        const glm::vec3 rim = std::cos(angle) * side + std::sin(angle) * glm::cross(axis, side);
        const glm::vec3 ray = centre + 1.07F * (sphere_radius + shadow_softness) * rim - light_position;
        const glm::vec3 hit = light_position - ray * (light_position.y / ray.y);
        low = glm::min(low, {hit.x, hit.z});
        high = glm::max(high, {hit.x, hit.z});
    }
    return ground_triangles(camera, low, high);
}

class SpheresView final : public View {
public:
    void draw(const Run& run, Renderer& renderer, const gl::Target& picture) override {
        const DepthOfField::Options options = pass_options(run.settings(), simulation_of<Spheres>(run).lens());
        if (!run.settings().is_on("dof") && options.view == PassView::picture) {
            draw_stage(run, renderer, picture);
            return;
        }
        const gl::Target& stage = gl::sized(stage_, picture.size(), gl::Format::rgba8);
        draw_stage(run, renderer, stage);
        depth_of_field_.apply(renderer, stage, options, picture);
    }

    void annotate(const Run& run, Canvas& canvas) override { draw_overlay(run, canvas); }

private:
    std::optional<gl::Target> stage_;
    DepthOfField depth_of_field_;
};

} // namespace

void draw_stage(const Run& run, Renderer& renderer, const gl::Target& target) {
    const auto& spheres = simulation_of<Spheres>(run);
    const Camera camera = spheres.camera();
    const bool phong = run.settings().text("look") == "phong";
    std::array<glm::vec3, 2> centres = spheres.centres();
    const auto value_of = [&](Colour colour) { return phong ? colour.linear() : colour.srgb(); };
    std::array<glm::vec3, 2> colours{value_of(sphere_colours[0]), value_of(sphere_colours[1])};
    if (glm::distance(centres[0], camera.eye()) < glm::distance(centres[1], camera.eye())) {
        std::swap(centres[0], centres[1]);
        std::swap(colours[0], colours[1]);
    }

    const auto begin = [&](const char* define) {
        const gl::Program& program =
            renderer.device.begin({.target = target,
                                   .fragment = phong ? "spheres_phong.frag" : "spheres_papervision.frag",
                                   .define = define});
        program.set("eye", camera.eye());
        program.set("rays", camera.rays());
        program.set("depth_range", camera.depth_range());
        program.set("light", light_position);
        program.set("ground_half_size", ground_half_size);
        program.set("ground_colour", value_of(ground_colour));
        program.set("backdrop", value_of(palette::backdrop));
        program.set("ambient", value_of(ambient_colour));
        program.set("radius", sphere_radius);
        program.set("centres", centres);
        program.set("colours", colours);
        program.set("shadow_softness", shadow_softness);
        if (!phong) {
            static const std::vector<glm::vec4> facets = faceted_sphere_planes(8, 6);
            program.set("facets", facets);
        }
    };
    // Most pixels show only the ground, so only those near a sphere pay for the shaders that know about spheres.
    target.clear(palette::backdrop.srgba());
    begin("");
    renderer.device.fill_triangles(ground_triangles(camera, -ground_half_size, ground_half_size));
    if (phong) {
        begin("SHADOWS");
        for (const glm::vec3 centre : centres) {
            renderer.device.fill_triangles(shadow_triangles(camera, centre));
        }
    }
    begin("SPHERES");
    renderer.device.fill(std::array{outline_of(camera, centres[0]), outline_of(camera, centres[1])});
}

std::unique_ptr<View> make_view() {
    return std::make_unique<SpheresView>();
}

} // namespace framelab::spheres
