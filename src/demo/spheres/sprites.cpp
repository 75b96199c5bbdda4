#include "demo/spheres/sprites.hpp"

namespace framelab::spheres {
namespace {

struct SpriteVertex {
    glm::vec2 pixel;
    glm::vec2 local; ///< from -1 to 1 across the sprite
    glm::vec4 colour;
    glm::vec2 shape_and_position; ///< the position is negative for a sprite that has none
};

void add_quad(std::vector<SpriteVertex>& vertices, const Sprite& sprite, const Camera& camera) {
    const glm::vec2 centre = camera.project(sprite.centre);
    const glm::vec2 across = glm::vec2(camera.project(sprite.centre + sprite.across)) - centre;
    const glm::vec2 up = glm::vec2(camera.project(sprite.centre + sprite.up)) - centre;
    // A pixel larger on each side, for the smooth outline.
    const float area = std::max(std::abs(across.x * up.y - across.y * up.x), 1e-4F);
    const glm::vec2 reach = 1.0F + glm::vec2(glm::length(up), glm::length(across)) / area;
    const float position = sprite.solid ? camera.position_at(camera.depth(sprite.centre)) : -1;
    for (const glm::vec2 corner : {glm::vec2(-1, -1), {1, -1}, {-1, 1}, {-1, 1}, {1, -1}, {1, 1}}) {
        const glm::vec2 local = corner * reach;
        vertices.push_back({centre + local.x * across + local.y * up,
                            local,
                            sprite.colour,
                            {static_cast<int>(sprite.shape), position}});
    }
}

} // namespace

SpriteBatch::SpriteBatch(gl::Device& device)
    : device_(device), colours_(device.program({"spheres/sprite.vert", "spheres/sprite.frag"})),
      positions_(device.program({"spheres/sprite.vert", "spheres/sprite.frag", "POSITIONS"})) {}

void SpriteBatch::draw(std::span<const Sprite> sprites, const Camera& camera, const gl::Target& target) {
    if (sprites.empty()) {
        return;
    }
    std::vector<SpriteVertex> vertices;
    for (const Sprite& sprite : sprites) {
        add_quad(vertices, sprite, camera);
    }
    quads_.set_vertices(0, std::span<const SpriteVertex>(vertices),
                        {{.location = 0, .components = 4},
                         {.location = 1, .components = 4, .offset = offsetof(SpriteVertex, colour)},
                         {.location = 2, .components = 2, .offset = offsetof(SpriteVertex, shape_and_position)}});
    device_.begin({.program = colours_, .target = target, .blend = gl::Blend::over_colour});
    quads_.draw_triangles(vertices.size());
    if (std::any_of(sprites.begin(), sprites.end(), [](const Sprite& sprite) { return sprite.solid; })) {
        device_.begin({.program = positions_, .target = target, .blend = gl::Blend::replace_alpha});
        quads_.draw_triangles(vertices.size());
    }
}

} // namespace framelab::spheres
