#pragma once

#include "core/size.hpp"

#include <glm/glm.hpp>

#include <array>
#include <optional>

// The stage of the Papervision3D original, in its coordinates: left-handed, y up, z away from the viewer.

namespace framelab::spheres {

constexpr glm::vec2 ground_half_size(800, 500);
constexpr glm::vec3 light_position(400, 600, -400);
constexpr float sphere_radius = 100;
constexpr float sphere_height = 50;
constexpr float red_z = 200;
constexpr float blue_z = -200;

/// How far the user has turned from the original view.
struct Orbit {
    double yaw_degrees = 0;
    double pitch_degrees = 0;
    double zoom = 1;
};

/// Looks at the origin from a fixed distance, outside the stage. Zooming changes the focal length.
class Camera {
public:
    Camera(Size picture, Orbit orbit);

    [[nodiscard]] glm::vec3 eye() const { return eye_; }
    /// Turns (x, y, 1), in pixels, into the ray through there, scaled to one unit of view depth.
    [[nodiscard]] glm::mat3 rays() const;
    /// Pixel x, pixel y, and pixels to a unit there.
    [[nodiscard]] glm::vec3 project(glm::vec3 point) const;
    [[nodiscard]] float depth(glm::vec3 point) const { return glm::dot(point - eye_, forward_); }
    /// The view depths of position 0 and position 1.
    [[nodiscard]] glm::vec2 depth_range() const { return depth_range_; }
    [[nodiscard]] float position_at(float view_depth) const;
    /// The position of what a pixel shows: a sphere, the ground, or at 1 the background.
    [[nodiscard]] float pick(glm::vec2 pixel, const std::array<glm::vec3, 2>& centres) const;

private:
    glm::vec3 eye_{};
    glm::vec3 right_{};
    glm::vec3 up_{};
    glm::vec3 forward_{};
    glm::vec2 centre_;
    float focal_length_;
    glm::vec2 depth_range_{};
};

} // namespace framelab::spheres
