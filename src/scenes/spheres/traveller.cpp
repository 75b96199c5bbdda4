#include "scenes/spheres/traveller.hpp"

#include "run/stored_state.hpp"

namespace framelab::spheres {
namespace {

/// Deltas are whole nanoseconds, so a sphere that should land exactly on the edge may be past it by this much.
constexpr double edge_tolerance = 1e-4;

} // namespace

void Traveller::move(double step, Wrap wrap) {
    marks[marks_left++ % marks_kept] = static_cast<float>(x);
    x += step;
    distance += step;
    if (const double past = x - lap_length / 2 - edge_tolerance; past > 0) {
        const double wraps = wrap == Wrap::carry ? std::ceil(past / lap_length) : 1;
        x = wrap == Wrap::carry ? x - wraps * lap_length : -lap_length / 2;
        laps += static_cast<std::int64_t>(wraps);
    }
}

void Traveller::line_up_with(const Traveller& other) {
    x = other.x;
    distance_at_line_up = distance;
    marks_left = 0;
}

Json Traveller::state() const {
    Json oldest_first = Json::array();
    for (std::size_t age = std::min(marks_left, marks_kept); age > 0; --age) {
        oldest_first.push_back(mark(age));
    }
    return {x, distance, laps, recent_speed, distance_at_mark, distance_at_line_up, oldest_first};
}

void Traveller::restore(const Json& state) {
    *this = {stored_number(state.at(0), lap_length / 2 + 1), stored_number(state.at(1)), stored_count(state.at(2)),
             stored_number(state.at(3)), stored_number(state.at(4))};
    if (state.size() > 5) {
        distance_at_line_up = stored_number(state.at(5));
        for (const Json& place : state.at(6)) {
            marks[marks_left++ % marks_kept] = static_cast<float>(stored_number(place, lap_length));
        }
    }
}

} // namespace framelab::spheres
