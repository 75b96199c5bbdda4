// One sphere as it is drawn, and the traces that it leaves on the track.
#pragma once

#include "demo/spheres/body.hpp"
#include "demo/spheres/camera.hpp"
#include "demo/spheres/scene.hpp"

#include <vector>

namespace framelab::spheres {

/// How long an arc, or the mark of a lost press, stays in the picture.
constexpr Duration trace_lifetime = 4s;

/// What the overlay draws of a sphere's latest jump.
struct Arc {
    std::vector<glm::dvec2> points; ///< x and height, where the sphere was drawn
    double apex = 0;                ///< over its updates, which may lie between frames
    Duration noted{};               ///< the sphere's own clock at the last point
    Duration ended{};               ///< the time of the last frame that was a part of it

    [[nodiscard]] bool is_shown(Duration now) const { return points.size() > 1 && now - ended <= trace_lifetime; }
};

/// Something that travels along x and returns to the left, with what the overlay says of its journey.
struct Sphere {
    static constexpr std::size_t marks_kept = 40;

    double x = -ground_half_size.x;
    double height = 0; ///< of its jump
    double distance = 0;
    Duration clock{}; ///< the game time that is drawn
    std::int64_t laps = 0;
    double last_step = 0;
    double recent_speed = 0; ///< units a second, measured over the last half second or so
    double distance_at_mark = 0;
    double distance_at_line_up = 0;
    std::vector<double> marks; ///< its x in the frames before this one, since the line-up, from the oldest
    double apex = 0;           ///< of its highest jump so far
    double latest_apex = 0;    ///< of the last jump that has peaked
    Arc arc;

    /// One update of this sphere's `body`, which jumps first if there is a press and it is on the ground.
    void update(Body& body, double step, Duration dt, bool pressed);
    /// Puts the sphere where the frame at `now` draws it.
    void show(const Body& drawn, Wrap wrap, Duration now);
    void move(double step, Wrap wrap);
    /// Jumps to where `other` is, and counts its lead from there.
    void line_up_with(const Sphere& other);
    [[nodiscard]] double since_line_up() const { return distance - distance_at_line_up; }
};

} // namespace framelab::spheres
