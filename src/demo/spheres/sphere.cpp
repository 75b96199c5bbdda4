#include "demo/spheres/sphere.hpp"

#include <cmath>

namespace framelab::spheres {
namespace {

/// Deltas are whole nanoseconds, so a sphere that should land exactly on the edge may be past it by this much.
constexpr double edge_tolerance = 1e-4;

} // namespace

void Sphere::move(double step, Wrap wrap) {
    marks[marks_left++ % marks_kept] = static_cast<float>(x);
    last_step = step;
    x += step;
    distance += step;
    if (const double past = x - lap_length / 2 - edge_tolerance; past > 0) {
        const double wraps = wrap == Wrap::carry ? std::ceil(past / lap_length) : 1;
        x = wrap == Wrap::carry ? x - wraps * lap_length : -lap_length / 2;
        laps += static_cast<std::int64_t>(wraps);
    }
}

std::vector<float> Sphere::trail() const {
    std::vector<float> newest_first{static_cast<float>(x)};
    for (std::size_t age = 1; age <= std::min(marks_left, marks_kept); ++age) {
        newest_first.push_back(mark(age));
    }
    return newest_first;
}

void Sphere::line_up_with(const Sphere& other) {
    x = other.x;
    distance_at_line_up = distance;
    marks_left = 0;
}

} // namespace framelab::spheres
