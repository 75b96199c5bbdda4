#include "demo/spheres/sphere.hpp"

#include <cmath>

namespace framelab::spheres {
namespace {

/// Deltas are whole nanoseconds, so a sphere that should land exactly on the edge may be past it by this much.
constexpr double edge_tolerance = 1e-4;
/// An arc keeps a point at most this often, which bounds its size at any frame rate.
constexpr Duration arc_spacing = 10ms;

} // namespace

void Sphere::update(Body& body, double step, Duration dt, bool pressed) {
    if (pressed && body.is_on_ground()) {
        body.v = jump_speed;
        arc = {.points = {{x, height}}};
    }
    body.update(step, dt);
    arc.apex = std::max(arc.apex, body.y);
    apex = std::max(apex, body.y);
    latest_apex = body.v <= 0 ? arc.apex : latest_apex;
}

void Sphere::show(const Body& drawn, Wrap wrap, Duration now) {
    marks.erase(marks.begin(), marks.end() - static_cast<std::ptrdiff_t>(std::min(marks.size(), marks_kept - 1)));
    marks.push_back(x);
    move(drawn.distance - distance, wrap);
    clock = drawn.clock;
    const bool has_landed = std::exchange(height, drawn.y) != 0 && height == 0;
    if (has_landed || (height != 0 && clock - arc.noted >= arc_spacing)) {
        arc.points.emplace_back(glm::round(glm::dvec2(x, height) * 8.0) / 8.0); // which keeps links short
        arc.noted = clock;
    }
    arc.ended = has_landed || height != 0 ? now : arc.ended;
}

void Sphere::move(double step, Wrap wrap) {
    last_step = step;
    x += step;
    distance += step;
    // A change of policy can take blue a step back, and so past the left edge.
    if (const double past = std::abs(x) - lap_length / 2 - edge_tolerance; past > 0) {
        const double wraps = std::copysign(wrap == Wrap::carry ? std::ceil(past / lap_length) : 1, x);
        x = wrap == Wrap::carry ? x - wraps * lap_length : -wraps * lap_length / 2;
        laps += static_cast<std::int64_t>(wraps);
    }
}

void Sphere::line_up_with(const Sphere& other) {
    x = other.x;
    distance_at_line_up = distance;
    marks.clear();
}

} // namespace framelab::spheres
