#include "demo/spheres/scene_pass.hpp"

#include "demo/spheres/facets.hpp"
#include "demo/spheres/scenery.hpp"
#include "engine/render/colour.hpp"
#include "engine/render/phong.hpp"

namespace framelab::spheres {
namespace {

constexpr std::array sphere_colours{Colour{0xff1111}, Colour{0x3333ff}};

/// Takes what lies beyond a view depth off the front of `sprites`, which run from far to near.
std::span<const Sprite> take_beyond(std::span<const Sprite>& sprites, const Camera& camera, float depth) {
    const auto nearer = std::find_if(sprites.begin(), sprites.end(),
                                     [&](const Sprite& sprite) { return camera.depth(sprite.centre) < depth; });
    return {std::exchange(sprites, {nearer, sprites.end()}).begin(), nearer};
}

} // namespace

std::vector<Rect> moving_parts(const Shot& shot, Lens lens, int rows) {
    const Camera& camera = shot.camera;
    std::vector<Rect> parts;
    for (const glm::vec3 centre : shot.centres) {
        const auto sigma_at = [&](float offset) {
            return lens.sigma(camera.position_at(camera.depth(centre) + offset), rows);
        };
        const auto reach = static_cast<int>(2.5 * std::max(sigma_at(-sphere_radius), sigma_at(sphere_radius)));
        parts.push_back(camera.outline_of_sphere(centre).grown(reach, reach));
    }
    return parts;
}

ScenePass::ScenePass(gl::Device& device) : device_(device), facets_(faceted_sphere_planes(8, 6)) {}

void ScenePass::draw(const Shot& shot, const gl::Target& target) {
    const Camera& camera = shot.camera;
    background(shot, target).copy_to(target);
    draw_shadows(shot, target);
    sprites_.draw(shot.marks, camera, target);
    // From far to near, so that no depth buffer is needed.
    const std::size_t farther =
        glm::distance(shot.centres[0], camera.eye()) > glm::distance(shot.centres[1], camera.eye()) ? 0 : 1;
    std::span<const Sprite> scenery = near_scenery_;
    for (const std::size_t index : {farther, 1 - farther}) {
        sprites_.draw(take_beyond(scenery, camera, camera.depth(shot.centres.at(index))), camera, target);
        draw_sphere(shot, index, target);
    }
    sprites_.draw(scenery, camera, target);
}

void ScenePass::draw_shadows(const Shot& shot, const gl::Target& target) {
    if (shot.look == Look::phong) {
        for (const glm::vec3 centre : shot.centres) {
            begin(shadow_, shot, target, gl::Blend::over_colour).set("centre", centre);
            device_.fill(shot.camera.outline_of_shadow(centre));
        }
    }
}

void ScenePass::draw_backdrop(const Backdrop& backdrop, const gl::Target& target) {
    background(backdrop, target).copy_to(target);
    sprites_.draw(near_scenery_, backdrop.camera, target);
}

const gl::Target& ScenePass::background(const Backdrop& shot, const gl::Target& like) {
    const Camera& camera = shot.camera;
    const gl::Format format = like.texture().format();
    const gl::Target& target = gl::sized(background_, like.size(), format);
    if (const std::tuple key(shot, format); std::exchange(background_key_, key) == key) {
        return target;
    }
    const gl::RowClip unclipped({});
    near_scenery_.clear();
    if (shot.look == Look::papervision) {
        begin(flat_ground_, shot, target).set("backdrop", palette::backdrop.in(shot.theme).srgb());
        device_.fill();
        return target;
    }
    if (camera.is_trackside()) {
        begin(field_, shot, target).set("scroll", camera.scroll());
    } else {
        begin(slab_, shot, target);
    }
    device_.fill();

    const std::vector<Sprite> all = scenery_for(camera, shot.theme);
    const glm::vec3 far_corner = -glm::sign(camera.eye()) * glm::vec3(ground_half_size.x, 0, lanes[0]);
    std::span<const Sprite> scenery = all;
    sprites_.draw(take_beyond(scenery, camera, camera.depth(far_corner)), camera, target);
    near_scenery_.assign(scenery.begin(), scenery.end());
    return target;
}

void ScenePass::draw_sphere(const Shot& shot, std::size_t index, const gl::Target& target) {
    const bool is_faceted = shot.look == Look::papervision;
    const auto draw_with = [&](const gl::Program& program, gl::Blend blend) {
        begin(program, shot, target, blend);
        program.set("centre", shot.centres.at(index));
        program.set("colour", is_faceted ? sphere_colours.at(index).srgb() : sphere_colours.at(index).linear());
        if (is_faceted) {
            program.set("facets", facets_);
        } else {
            program.set("roll", shot.rolls.at(index));
            program.set("lamps", lamps_near(shot.camera, shot.centres.at(index).x));
        }
        device_.fill(shot.camera.outline_of_sphere(shot.centres.at(index)));
    };
    draw_with(is_faceted ? faceted_ : sphere_, gl::Blend::over_colour);
    draw_with(is_faceted ? faceted_positions_ : sphere_positions_, gl::Blend::replace_alpha);
}

const gl::Program& ScenePass::compile(const std::string& name, std::string define) {
    return device_.program({"spheres/rays.vert", "spheres/" + name + ".frag", std::move(define)});
}

const gl::Program& ScenePass::begin(const gl::Program& program, const Backdrop& shot, const gl::Target& target,
                                    gl::Blend blend) {
    device_.begin({.program = program, .target = target, .blend = blend});
    program.set("eye", shot.camera.eye());
    program.set("rays", shot.camera.rays());
    program.set("depth_law", shot.camera.depth_law());
    program.set("heading", shot.camera.heading());
    program.set("daylight", shot.theme == Theme::light ? 1.0 : 0.0);
    program.set("trackside", shot.camera.is_trackside());
    if (shot.look == Look::phong) {
        set_phong(program, shot.light);
    }
    return program;
}

} // namespace framelab::spheres
