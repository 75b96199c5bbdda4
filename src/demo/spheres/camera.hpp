#pragma once

#include "engine/core/size.hpp"

#include <glm/glm.hpp>

#include <array>
#include <vector>

// The stage of the Papervision3D original, in its coordinates: left-handed, y up, z away from the viewer.

namespace framelab::spheres {

constexpr glm::vec2 ground_half_size(800, 500);

constexpr glm::vec3 light_position(400, 600, -400);
constexpr float sphere_radius = 100;
constexpr float sphere_height = 50;
/// Red's z, then blue's.
constexpr std::array<float, 2> lanes{200, -200};
constexpr double lap_length = 2 * ground_half_size.x;
/// The trackside camera's field ends this far behind the origin.
constexpr float horizon = 2500;

enum class Viewpoint { trackside, original, follow };

/// Where the camera starts, and how far the user has turned it from there.
struct Orbit {
    Viewpoint viewpoint = Viewpoint::trackside;
    double yaw_degrees = 0;
    double pitch_degrees = 0;
    double zoom = 1;
    bool operator==(const Orbit&) const = default;

    /// The pitch that keeps the eye above the ground.
    [[nodiscard]] double lowest_pitch_degrees() const { return viewpoint == Viewpoint::original ? -50 : -11; }
};

/// Looks at the origin from a fixed distance, outside the stage. Zooming changes the focal length.
class Camera {
public:
    /// One that follows stays where it is too. The track, which repeats in every lap, slides by `followed_x` instead.
    Camera(Size picture, Orbit orbit, double followed_x = 0);

    /// The view from another point of the lens, `offset` units right and up. Only what lies at `focus` stays in place.
    [[nodiscard]] Camera through_lens(glm::vec2 offset, double focus) const;
    /// The σ of an aperture that, focused at 0, blurs position 1 by `sigma` pixels.
    [[nodiscard]] float aperture_for(double sigma) const;
    /// By how many pixels a unit across the aperture moves what lies at a view depth. It is negative in front of the
    /// focus.
    [[nodiscard]] float parallax(float view_depth, double focus) const;

    [[nodiscard]] Viewpoint viewpoint() const { return viewpoint_; }
    /// Whether it stands beside the track, following or not.
    [[nodiscard]] bool is_trackside() const { return viewpoint_ != Viewpoint::original; }
    /// How far the track has slid to the left.
    [[nodiscard]] float scroll() const { return scroll_; }
    /// Where a place on the track stands on the stage. `lane` is its z.
    [[nodiscard]] glm::vec3 on_stage(double x, double height, float lane) const;
    /// The original's spheres are sunk into its ground, which cannot be seen from above. At the trackside they rest on
    /// it.
    [[nodiscard]] float ground_level() const { return is_trackside() ? sphere_height - sphere_radius : 0; }
    [[nodiscard]] glm::vec3 eye() const { return eye_; }
    /// Which way it looks, in x and z.
    [[nodiscard]] glm::vec2 heading() const { return {-right_.z, right_.x}; }
    /// Turns (x, y, 1), in pixels, into the ray through there, scaled to one unit of view depth.
    [[nodiscard]] glm::mat3 rays() const;
    /// Pixel x, pixel y, and pixels to a unit there.
    [[nodiscard]] glm::vec3 project(glm::vec3 point) const;
    [[nodiscard]] float depth(glm::vec3 point) const { return glm::dot(point - eye_, forward_); }
    /// The view depths of position 0 and position 1.
    [[nodiscard]] glm::vec2 depth_range() const { return depth_range_; }
    /// A position is x + y × depth + z / depth. The original goes by depth, and the trackside by 1 / depth as a lens
    /// does.
    [[nodiscard]] glm::vec3 depth_law() const;
    [[nodiscard]] float position_at(float view_depth) const;
    [[nodiscard]] float depth_at(double position) const;
    // The pixels that each may touch.
    [[nodiscard]] Rect outline_of_sphere(glm::vec3 centre) const;
    [[nodiscard]] Rect outline_of_shadow(glm::vec3 centre) const;
    /// Whether a sphere stands between the eye and a point.
    [[nodiscard]] bool hides(glm::vec3 centre, glm::vec3 point) const;
    /// The position of what a pixel shows: a sphere, the ground, or at 1 the background.
    [[nodiscard]] float pick(glm::vec2 pixel, const std::array<glm::vec3, 2>& centres) const;

    bool operator==(const Camera&) const = default;

private:
    [[nodiscard]] Rect outline_of(const std::vector<glm::vec3>& points) const;

    Viewpoint viewpoint_;
    float scroll_;
    glm::vec3 eye_{};
    glm::vec3 right_{};
    glm::vec3 up_{};
    glm::vec3 forward_{};
    glm::vec2 centre_{}; ///< the pixel that the origin lands on
    float focal_length_ = 0;
    glm::vec2 depth_range_{};
};

} // namespace framelab::spheres
