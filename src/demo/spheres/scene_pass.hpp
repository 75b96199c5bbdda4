// The pass that draws the ground and the spheres, before any blur.
#pragma once

#include "demo/dof/blur_law.hpp"
#include "demo/spheres/scene.hpp"
#include "demo/spheres/sprites.hpp"
#include "engine/run/light_settings.hpp"

namespace framelab::spheres {

/// All that the ground, the sky and the scenery depend on.
struct Backdrop {
    Camera camera;
    Look look;
    LightOptions light;
    Theme theme;
    bool operator==(const Backdrop&) const = default;

    [[nodiscard]] bool has_lit_lamps() const {
        return camera.is_trackside() && look == Look::phong && theme == Theme::dark;
    }
};

/// All that one view of the scene depends on.
struct Shot : Backdrop {
    std::array<glm::vec3, 2> centres;
    std::array<float, 2> rolls; ///< in radians
    std::vector<Sprite> marks;  ///< on the ground
    bool operator==(const Shot&) const = default;
};

/// The pixels that the spheres may reach, once they are blurred in a picture of so many rows.
[[nodiscard]] std::vector<Rect> moving_parts(const Shot& shot, Lens lens, int rows);

/// Draws the scene with no blur: sRGB colour, and in alpha the position that depth of field goes by.
class ScenePass {
public:
    explicit ScenePass(gl::Device& device);

    void draw(const Shot& shot, const gl::Target& target);
    void draw_shadows(const Shot& shot, const gl::Target& target);
    /// The scene without anything that moves.
    void draw_backdrop(const Backdrop& backdrop, const gl::Target& target);

private:
    const gl::Program& compile(const std::string& name, std::string define = {});
    const gl::Program& begin(const gl::Program& program, const Backdrop& shot, const gl::Target& target,
                             gl::Blend blend = gl::Blend::replace);
    /// The ground, the sky and the scenery behind the track do not move, so they are drawn once and kept.
    const gl::Target& background(const Backdrop& shot, const gl::Target& like);
    void draw_sphere(const Shot& shot, std::size_t index, const gl::Target& target);

    gl::Device& device_;
    const gl::Program& slab_ = compile("slab");
    const gl::Program& field_ = compile("field");
    const gl::Program& shadow_ = compile("shadow");
    const gl::Program& sphere_ = compile("sphere");
    const gl::Program& sphere_positions_ = compile("sphere", "POSITIONS");
    const gl::Program& flat_ground_ = compile("papervision_ground");
    const gl::Program& faceted_ = compile("papervision_sphere");
    const gl::Program& faceted_positions_ = compile("papervision_sphere", "POSITIONS");
    SpriteBatch sprites_{device_};
    std::vector<glm::vec4> facets_;

    std::optional<gl::Target> background_;
    std::optional<std::tuple<Backdrop, gl::Format>> background_key_;
    std::vector<Sprite> near_scenery_; ///< which a sphere may pass behind
};

} // namespace framelab::spheres
