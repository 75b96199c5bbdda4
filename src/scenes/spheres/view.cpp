#include "scenes/spheres/view.hpp"

#include "mesh/primitives.hpp"
#include "scenes/focus_view.hpp"

#include <array>
#include <memory>
#include <optional>

namespace framelab::spheres {
namespace {

constexpr Colour ground_colour{0x224422};
constexpr Colour ambient_colour{0x333333};
constexpr std::array<Colour, 2> sphere_colours{{{0xff1111}, {0x3333ff}}};
/// How far the light is taken to spread, in units on the ground, at a shadow's edge.
constexpr float shadow_softness = 45;

/// The pixels that a sphere and its shadow may touch.
Rect surroundings(const Camera& camera, glm::vec3 centre, Size picture) {
    glm::vec2 low(INFINITY);
    glm::vec2 high(-INFINITY);
    const auto include = [&](glm::vec3 point, float radius) {
        // Off the axis a sphere projects to an ellipse, longer by about its distance over its depth.
        const glm::vec3 projected = camera.project(point);
        const float pixels = radius * projected.z * glm::length(point - camera.eye()) / (camera.depth(point) - radius);
        low = glm::min(low, glm::vec2(projected) - pixels);
        high = glm::max(high, glm::vec2(projected) + pixels);
    };
    include(centre, sphere_radius * 1.5F);
    const glm::vec3 ray = glm::normalize(centre - light_position);
    const glm::vec3 shadow =
        glm::clamp(centre - ray * (centre.y / ray.y), {-ground_half_size.x, 0, -ground_half_size.y},
                   {ground_half_size.x, 0, ground_half_size.y});
    include(shadow, std::min((sphere_radius + shadow_softness) / -ray.y * 1.25F, 420.0F));
    const glm::ivec2 first = glm::floor(low);
    const glm::ivec2 size = glm::ivec2(glm::ceil(high)) - first;
    return Rect{first.x, first.y, size.x, size.y}.within(picture);
}

/// The ground as two triangles, a little too large, to leave room for its smooth edge.
std::array<glm::vec2, 6> ground_triangles(const Camera& camera) {
    const auto corner = [&](float x, float z) {
        const glm::vec3 point(x * ground_half_size.x, 0, z * ground_half_size.y);
        const float margin =
            std::min(2 / camera.project(point).z * glm::length(point - camera.eye()) / camera.eye().y, 150.0F);
        return glm::vec2(camera.project(point + margin * glm::vec3(x, 0, z)));
    };
    return {corner(-1, -1), corner(1, -1), corner(1, 1), corner(-1, -1), corner(1, 1), corner(-1, 1)};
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
    // Most pixels show only the ground, so only those near a sphere pay for the shader that knows about spheres.
    target.clear(palette::backdrop.srgba());
    begin("");
    renderer.device.fill_triangles(ground_triangles(camera));
    begin("SPHERES");
    renderer.device.fill(
        std::array{surroundings(camera, centres[0], target.size()), surroundings(camera, centres[1], target.size())});
}

std::unique_ptr<View> make_view() {
    return std::make_unique<SpheresView>();
}

} // namespace framelab::spheres
