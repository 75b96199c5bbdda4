#include "scenes/spheres/camera.hpp"

#include <cmath>

namespace framelab::spheres {
namespace {

constexpr glm::vec2 original_eye(700, 1100); // back, up
constexpr float focal_length_per_width = 346.41F / 640;
/// The ground's near edge lies 0.407 focal lengths below the centre; this leaves it a margin.
constexpr float most_focal_length_per_height = 1.16F;
/// Seen from above, the ground has no depth; the range stays at least this far to either side of its centre.
constexpr float least_half_range = 200;

/// The corners of a polygon that holds a circle of `radius` around `centre`, across `axis`.
std::vector<glm::vec3> ring_around(glm::vec3 centre, glm::vec3 axis, float radius) {
    const glm::vec3 side = glm::normalize(glm::cross(axis, {1, 0, 0}));
    std::vector<glm::vec3> corners;
    for (int degrees = 0; degrees < 360; degrees += 20) {
        const float angle = glm::radians(static_cast<float>(degrees));
        corners.push_back(centre +
                          1.04F * radius *
                              (std::cos(angle) * side + std::sin(angle) * glm::cross(glm::normalize(axis), side)));
    }
    return corners;
}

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

Camera Camera::through_lens(glm::vec2 offset, double focus) const {
    Camera moved = *this;
    moved.eye_ += offset.x * right_ + offset.y * up_;
    moved.centre_ += glm::vec2(offset.x, -offset.y) * focal_length_ / depth_at(focus);
    return moved;
}

float Camera::parallax(float view_depth, double focus) const {
    return focal_length_ * (1 / depth_at(focus) - 1 / view_depth);
}

float Camera::aperture_for(double sigma) const {
    return static_cast<float>(sigma) / parallax(depth_range_.y, 0);
}

Rect Camera::outline_of_ground() const {
    const glm::vec3 high(ground_half_size.x, 0, ground_half_size.y);
    std::vector<glm::vec3> corners(8);
    for (int i = 0; i < 8; ++i) {
        corners[i] = glm::mix(glm::vec3(-high.x, -ground_thickness, -high.z), high, glm::bvec3(i & 1, i & 2, i & 4));
    }
    return outline_of(corners);
}

Rect Camera::outline_of_sphere(glm::vec3 centre) const {
    return outline_of(ring_around(centre, centre - eye_, sphere_radius));
}

/// Around its foot, and where the cone of its soft shadow lands.
Rect Camera::outline_of_shadow(glm::vec3 centre) const {
    std::vector<glm::vec3> points = ring_around({centre.x, 0, centre.z}, {0, 1, 0}, 1.55F * sphere_radius);
    for (const glm::vec3 rim : ring_around(centre, centre - light_position, 1.36F * sphere_radius)) {
        const glm::vec3 ray = rim - light_position;
        points.push_back(light_position - ray * (light_position.y / ray.y));
    }
    const glm::vec3 high(ground_half_size.x, 0, ground_half_size.y);
    for (glm::vec3& point : points) {
        point = glm::clamp(point, -high, high);
    }
    return outline_of(points);
}

Rect Camera::outline_of(const std::vector<glm::vec3>& points) const {
    glm::vec2 least(INFINITY);
    glm::vec2 most(-INFINITY);
    for (const glm::vec3 point : points) {
        const glm::vec2 pixel = project(point);
        least = glm::min(least, pixel);
        most = glm::max(most, pixel);
    }
    const glm::ivec2 first = glm::floor(least);
    return Rect{first.x, first.y, static_cast<int>(most.x - least.x), static_cast<int>(most.y - least.y)}.grown(3, 3);
}

bool Camera::hides(glm::vec3 centre, glm::vec3 point) const {
    const glm::vec3 sight = glm::normalize(point - eye_);
    const float along = std::min(glm::dot(centre - eye_, sight), glm::distance(point, eye_));
    return glm::distance(eye_ + along * sight, centre) < sphere_radius;
}

glm::mat3 Camera::rays() const {
    const glm::vec3 across = right_ / focal_length_;
    const glm::vec3 down = -up_ / focal_length_;
    return {across, down, forward_ - centre_.x * across - centre_.y * down};
}

glm::vec3 Camera::project(glm::vec3 point) const {
    const float scale = focal_length_ / depth(point);
    return {centre_ + scale * glm::vec2(glm::dot(point - eye_, right_), -glm::dot(point - eye_, up_)), scale};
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
