#include "scenes/spheres/stage.hpp"

#include <cmath>

namespace framelab::spheres {
namespace {

constexpr glm::vec2 original_eye(700, 1100); // back, up
constexpr float focal_length_per_width = 346.41F / 640;
/// The ground's near edge lies 0.407 focal lengths below the centre; this leaves it a margin.
constexpr float most_focal_length_per_height = 1.16F;
/// Seen from above, the ground has no depth; the range stays at least this far to either side of its centre.
constexpr float least_half_range = 200;

} // namespace

Camera::Camera(Size picture, Orbit orbit)
    : centre_(glm::vec2(picture.width, picture.height) / 2.0F),
      focal_length_(static_cast<float>(orbit.zoom) * 2 *
                    std::min(focal_length_per_width * centre_.x, most_focal_length_per_height * centre_.y)) {
    const auto yaw = static_cast<float>(glm::radians(orbit.yaw_degrees));
    const float pitch =
        std::atan2(original_eye.y, original_eye.x) + static_cast<float>(glm::radians(orbit.pitch_degrees));
    forward_ = {std::sin(yaw) * std::cos(pitch), -std::sin(pitch), std::cos(yaw) * std::cos(pitch)};
    right_ = {std::cos(yaw), 0, -std::sin(yaw)};
    up_ = glm::cross(forward_, right_);
    const float distance = glm::length(original_eye);
    eye_ = -distance * forward_;
    const float half_range =
        std::max(glm::dot(glm::abs(glm::vec2(forward_.x, forward_.z)), ground_half_size), least_half_range);
    depth_range_ = {distance - half_range, distance + half_range};
}

glm::mat3 Camera::rays() const {
    const glm::vec3 across = right_ / focal_length_;
    const glm::vec3 down = -up_ / focal_length_;
    return {across, down, forward_ - centre_.x * across - centre_.y * down};
}

glm::vec3 Camera::project(glm::vec3 point) const {
    const float scale = focal_length_ / depth(point);
    return {centre_ + scale * glm::vec2(glm::dot(point, right_), -glm::dot(point, up_)), scale};
}

float Camera::position_at(float view_depth) const {
    return glm::clamp((view_depth - depth_range_.x) / (depth_range_.y - depth_range_.x), 0.0F, 1.0F);
}

float Camera::pick(glm::vec2 pixel, const std::array<glm::vec3, 2>& centres) const {
    const glm::vec3 ray = rays() * glm::vec3(pixel, 1);
    float nearest = INFINITY;
    for (const glm::vec3 centre : centres) {
        // The centre, not the surface, so that as much of the sphere as can be is sharp.
        if (glm::length(glm::cross(centre - eye_, glm::normalize(ray))) < sphere_radius) {
            nearest = std::min(nearest, depth(centre) - sphere_radius / 2);
        }
    }
    if (std::isinf(nearest) && ray.y < 0) {
        const glm::vec3 hit = eye_ - ray * (eye_.y / ray.y);
        if (std::abs(hit.x) <= ground_half_size.x && std::abs(hit.z) <= ground_half_size.y) {
            nearest = depth(hit);
        }
    }
    return position_at(nearest);
}

} // namespace framelab::spheres
