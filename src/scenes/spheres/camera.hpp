#pragma once

#include "core/size.hpp"

#include <glm/glm.hpp>

#include <array>
#include <vector>

// The stage of the Papervision3D original, in its coordinates: left-handed, y up, z away from the viewer.

namespace framelab::spheres {

constexpr glm::vec2 ground_half_size(800, 500);
constexpr float ground_thickness = 60;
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
    bool operator==(const Orbit&) const = default;
};

/// Looks at the origin from a fixed distance, outside the stage. Zooming changes the focal length.
class Camera {
public:
    Camera(Size picture, Orbit orbit);

    /// The view from another point of the lens, `offset` units right and up. Only what lies at `focus` stays in place.
    [[nodiscard]] Camera through_lens(glm::vec2 offset, double focus) const;
    /// The σ of an aperture that, focused at 0, blurs position 1 by `sigma` pixels.
    [[nodiscard]] float aperture_for(double sigma) const;
    /// By how many pixels a unit across the aperture moves what lies at a view depth. It is negative in front of the
    /// focus.
    [[nodiscard]] float parallax(float view_depth, double focus) const;

    [[nodiscard]] glm::vec3 eye() const { return eye_; }
    /// Turns (x, y, 1), in pixels, into the ray through there, scaled to one unit of view depth.
    [[nodiscard]] glm::mat3 rays() const;
    /// Pixel x, pixel y, and pixels to a unit there.
    [[nodiscard]] glm::vec3 project(glm::vec3 point) const;
    [[nodiscard]] float depth(glm::vec3 point) const { return glm::dot(point - eye_, forward_); }
    /// The view depths of position 0 and position 1.
    [[nodiscard]] glm::vec2 depth_range() const { return depth_range_; }
    [[nodiscard]] float position_at(float view_depth) const;
    [[nodiscard]] float depth_at(double position) const { return glm::mix(depth_range_.x, depth_range_.y, position); }
    // The pixels that each may touch.
    [[nodiscard]] Rect outline_of_ground() const;
    [[nodiscard]] Rect outline_of_sphere(glm::vec3 centre) const;
    [[nodiscard]] Rect outline_of_shadow(glm::vec3 centre) const;
    /// Whether a sphere stands between the eye and a point.
    [[nodiscard]] bool hides(glm::vec3 centre, glm::vec3 point) const;
    /// The position of what a pixel shows: a sphere, the ground, or at 1 the background.
    [[nodiscard]] float pick(glm::vec2 pixel, const std::array<glm::vec3, 2>& centres) const;

    bool operator==(const Camera&) const = default;

private:
    [[nodiscard]] Rect outline_of(const std::vector<glm::vec3>& points) const;
    glm::vec3 eye_{};
    glm::vec3 right_{};
    glm::vec3 up_{};
    glm::vec3 forward_{};
    glm::vec2 centre_;
    float focal_length_;
    glm::vec2 depth_range_{};
};

} // namespace framelab::spheres
