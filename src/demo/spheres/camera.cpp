#include "demo/spheres/camera.hpp"

#include <algorithm>
#include <cmath>

namespace framelab::spheres {
namespace {

/// Where a camera starts.
struct Rig {
    glm::vec2 eye; ///< back, up
    /// The focal length over the picture's width, and over its height: the smaller decides, so that the track fits.
    glm::vec2 lens;
    float origin_row; ///< as a share of the height
};

constexpr Rig original_rig{{700, 1100}, {346.41F / 640, 1.16F}, 0.5F};
constexpr Rig trackside_rig{{2595, 744}, {1.348F, 5.0F}, 0.66F};
/// In focal lengths below the origin: a low picture loses its sky before it loses the frame marks.
constexpr float least_foreground = 0.085F;
/// The view depths of position 0 and position 1 at the trackside. They put blue's face at 0.15.
constexpr glm::vec2 trackside_depths(2232, 4700);

/// Seen from above, the ground has no depth; the range stays at least this far to either side of its centre.
constexpr float least_half_range = 200;

constexpr float least_depth = 100;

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

Camera::Camera(Size picture, Orbit orbit, double followed_x)
    : viewpoint_(orbit.viewpoint), scroll_(viewpoint_ == Viewpoint::follow ? static_cast<float>(followed_x) : 0) {
    const Rig& rig = is_trackside() ? trackside_rig : original_rig;
    const glm::vec2 pixels(picture.width, picture.height);
    const float fitting = std::min(rig.lens.x * pixels.x, rig.lens.y * pixels.y);
    focal_length_ = static_cast<float>(orbit.zoom) * fitting;
    centre_ = {pixels.x / 2, std::min(rig.origin_row * pixels.y, pixels.y - least_foreground * fitting)};

    const auto yaw = static_cast<float>(glm::radians(orbit.yaw_degrees));
    const float pitch = std::atan2(rig.eye.y, rig.eye.x) +
                        static_cast<float>(glm::radians(std::max(orbit.pitch_degrees, orbit.lowest_pitch_degrees())));
    forward_ = {std::sin(yaw) * std::cos(pitch), -std::sin(pitch), std::cos(yaw) * std::cos(pitch)};
    right_ = {std::cos(yaw), 0, -std::sin(yaw)};
    up_ = glm::cross(forward_, right_);
    const float distance = glm::length(rig.eye);
    eye_ = -distance * forward_;

    const glm::vec2 ground_depths = glm::abs(glm::vec2(forward_.x, forward_.z)) * ground_half_size;
    const float half_range = std::max(ground_depths.x + ground_depths.y, least_half_range);
    depth_range_ = is_trackside() ? trackside_depths - glm::vec2(ground_depths.x, 0)
                                  : glm::vec2(distance - half_range, distance + half_range);
}

glm::vec3 Camera::on_stage(double x, double height, float lane) const {
    return {viewpoint_ == Viewpoint::follow ? std::remainder(x - scroll_, lap_length) : x, height, lane};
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

Rect Camera::outline_of_sphere(glm::vec3 centre) const {
    return outline_of(ring_around(centre, centre - eye_, sphere_radius));
}

/// Around its foot, and where the cone of its soft shadow lands.
Rect Camera::outline_of_shadow(glm::vec3 centre) const {
    std::vector<glm::vec3> points = ring_around({centre.x, ground_level(), centre.z}, {0, 1, 0}, 1.55F * sphere_radius);
    const float softening = 0.25F * std::max(centre.y - sphere_height, 0.0F); // A jump makes its edge wider.
    for (const glm::vec3 rim : ring_around(centre, centre - light_position, 1.4F * sphere_radius + softening)) {
        const glm::vec3 ray = rim - light_position;
        points.push_back(light_position + ray * ((ground_level() - light_position.y) / ray.y));
    }
    const glm::vec3 high(ground_half_size.x, 0, ground_half_size.y);
    for (glm::vec3& point : points) {
        point = is_trackside() ? point : glm::clamp(point, -high, high);
    }
    return outline_of(points);
}

Rect Camera::outline_of(const std::vector<glm::vec3>& points) const {
    glm::vec2 least(INFINITY);
    glm::vec2 most(-INFINITY);
    for (const glm::vec3 point : points) {
        // A high sphere's shadow can reach behind the eye, where nothing can be projected.
        const glm::vec2 pixel = project(point + forward_ * std::max(least_depth - depth(point), 0.0F));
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

glm::vec3 Camera::depth_law() const {
    const glm::vec2 ends = is_trackside() ? 1.0F / depth_range_ : depth_range_;
    const float slope = 1 / (ends.y - ends.x);
    return {-ends.x * slope, is_trackside() ? 0 : slope, is_trackside() ? slope : 0};
}

float Camera::position_at(float view_depth) const {
    const float within = std::clamp(view_depth, depth_range_.x, depth_range_.y);
    return std::clamp(glm::dot(depth_law(), {1, within, 1 / within}), 0.0F, 1.0F);
}

float Camera::depth_at(double position) const {
    return is_trackside() ? 1 / glm::mix(1 / depth_range_.x, 1 / depth_range_.y, position)
                          : glm::mix(depth_range_.x, depth_range_.y, position);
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
        const glm::vec3 hit = eye_ + ray * ((ground_level() - eye_.y) / ray.y);
        if (is_trackside() || (std::abs(hit.x) <= ground_half_size.x && std::abs(hit.z) <= ground_half_size.y)) {
            nearest = depth(hit);
        }
    }
    return position_at(nearest);
}

} // namespace framelab::spheres
