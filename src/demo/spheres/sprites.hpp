#pragma once

#include "demo/spheres/camera.hpp"
#include "engine/gl/device.hpp"

namespace framelab::spheres {

/// A flat shape in the scene, such as a lamp or a frame's mark.
struct Sprite {
    enum class Shape { box, disc, glow, triangle };

    Shape shape = Shape::box;
    glm::vec3 centre{};
    glm::vec3 across{}; ///< from the centre to a side
    glm::vec3 up{};     ///< from the centre to the top
    glm::vec4 colour{}; ///< sRGB, which may be brighter than white, with straight alpha
    /// Whether it has a depth of its own. Otherwise it blurs with what it is drawn over.
    bool solid = false;
    bool operator==(const Sprite&) const = default;
};

/// Draws many sprites at once.
class SpriteBatch {
public:
    explicit SpriteBatch(gl::Device& device);

    /// Draws the sprites in the order given, over a picture that has positions in its alpha.
    void draw(std::span<const Sprite> sprites, const Camera& camera, const gl::Target& target);

private:
    gl::Device& device_;
    const gl::Program& colours_;
    const gl::Program& positions_;
    gl::Geometry quads_;
};

} // namespace framelab::spheres
