// What a screenshot keeps of the spheres.

#include "demo/spheres/simulation.hpp"
#include "engine/run/archive.hpp"

namespace framelab::spheres {
namespace {

void archive_traveller(const Archive& state, Sphere& sphere) {
    state.values(sphere.x, sphere.distance, sphere.laps, sphere.recent_speed, sphere.distance_at_mark);
    state.item(0).value(sphere.x, lap_length / 2 + 1);
    if (!state.has_item(5)) {
        return;
    }
    state.item(5).value(sphere.distance_at_line_up);
    std::vector<double> oldest_first;
    for (std::size_t age = std::min(sphere.marks_left, Sphere::marks_kept); age > 0; --age) {
        oldest_first.push_back(sphere.mark(age));
    }
    state.item(6).list(oldest_first, [](const Archive& mark, double& x) { mark.value(x, lap_length); });
    sphere.marks_left = 0;
    for (const double x : oldest_first) {
        sphere.marks[sphere.marks_left++ % Sphere::marks_kept] = static_cast<float>(x);
    }
}

/// All of it follows from the time that it has gathered.
void archive_loop(const Archive& state, FixedStep& loop, Hertz rate) {
    Duration gathered = rate.time_of(loop.ticks) + loop.accumulator;
    state.value(gathered);
    loop.ticks = rate.count_by(gathered);
    loop.previous = rate.time_of(std::max<std::int64_t>(loop.ticks - 1, 0));
    loop.current = rate.time_of(loop.ticks);
    loop.accumulator = gathered - loop.current;
}

} // namespace

void Spheres::archive(const Archive& state, const Frame& frame) {
    archive_traveller(state["red"], red_);
    archive_traveller(state["blue"], blue_);
    archive_traveller(state["exact"], exact_);
    state["delta_scale"].value(delta_scale_);
    frame_length_ = frame.delta;
    if (state.has("steps")) {
        state["steps"].values(red_.last_step, blue_.last_step);
    } else if (frame.index > 0) {
        red_.last_step = options_.speed;
        blue_.last_step = options_.speed * delta_scale_;
    }
    state["focus_run"].value(focus_.angle);
    state["mark_ns"].value(mark_);
    mark_ = std::min(mark_, frame.time);
    state["dropped_ns"].value(stepper_.clamp.dropped);
    archive_loop(state["fixed_ns"], stepper_.fixed, policy_.tick_rate);
    archive_loop(state["interpolated_ns"], stepper_.interpolated, policy_.tick_rate);
    state["smoothed_ns"].list(stepper_.smoothed.recent,
                              [](const Archive& item, Duration& delta) { item.value(delta); });
    if (state.has("smoothed_owed_ns")) {
        state["smoothed_owed_ns"].value(stepper_.smoothed.owed);
    }
    state["snapped_ns"].value(stepper_.snapped.carried);
}

} // namespace framelab::spheres
