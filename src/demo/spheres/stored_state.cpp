// What a screenshot keeps of the spheres.

#include "demo/spheres/simulation.hpp"
#include "engine/core/limits.hpp"
#include "engine/run/archive.hpp"

namespace framelab::spheres {
namespace {

void archive_sphere(const Archive& state, Sphere& sphere) {
    state.values(sphere.x, sphere.distance, sphere.laps, sphere.recent_speed, sphere.distance_at_mark);
    state.item(0).value(sphere.x, lap_length / 2 + 1);
    if (!state.has_item(5)) {
        return;
    }
    state.item(5).value(sphere.distance_at_line_up);
    state.item(6).list(sphere.marks, [](const Archive& mark, double& x) { mark.value(x, lap_length); });
    if (state.has_item(7)) {
        Arc& arc = sphere.arc;
        state.item(7).values(sphere.height, sphere.clock, sphere.apex, sphere.latest_apex, arc.apex, arc.noted,
                             arc.ended);
        state.item(8).list(arc.points, [](const Archive& item, glm::dvec2& point) { item.values(point.x, point.y); });
    }
}

void archive_body(const Archive& state, Body& body) {
    state.values(body.clock, body.distance, body.y, body.v);
}

} // namespace

void Spheres::archive_loop(const Archive& state) {
    FixedTimestep<Body>& loop = stepper_.loop;
    archive_body(state["red"], red_body_);
    archive_body(state["previous"], loop.previous);
    archive_body(state["current"], loop.current);
    state["frame"].values(stepper_.dt, stepper_.ticks_in_frame, has_run_policy_, follower_lag_);
    state["ticks"].value(loop.ticks, limits::max_run_seconds * 1000);
    state["accumulator_ns"].value(loop.accumulator);
    // No loop leaves more than its longest tick, or runs more than its longest step holds of its shortest.
    if (loop.accumulator < 0ns || loop.accumulator > 1s || std::abs(stepper_.ticks_in_frame) > 11'000) {
        fail("its fixed timestep is out of range");
    }
    state["presses"].values(presses_.seen, presses_.lost, presses_.is_waiting);
    state["lost"].list(presses_.lost_lately,
                       [](const Archive& item, Presses::Lost& lost) { item.values(lost.time, lost.x); });
}

/// A state with no "loop" has only the time that each fixed policy had gathered, from which the bodies follow.
void Spheres::archive_older_loop(const Archive& state) {
    FixedTimestep<Body>& loop = stepper_.loop;
    const Hertz rate = policy_.tick_rate;
    const bool interpolates = policy_.policy == Policy::interpolated;
    Duration gathered{};
    if (policy_.has_ticks()) {
        state[interpolates ? "interpolated_ns" : "fixed_ns"].value(gathered);
    }
    loop.ticks = rate.count_by(gathered);
    loop.previous.clock = rate.time_of(std::max<std::int64_t>(loop.ticks - 1, 0));
    loop.current.clock = rate.time_of(loop.ticks);
    loop.accumulator = gathered - loop.current.clock;
    blue_.clock = lerp(loop.previous, loop.current, interpolates ? loop.alpha(rate) : 1).clock;
    for (Body* body : {&loop.previous, &loop.current}) {
        body->distance = blue_.distance + intended_speed() * in_seconds(body->clock - blue_.clock);
    }
    red_body_.distance = red_.distance;
    // It does not say what a frame added to the accumulator, but under the other policies that is blue's own step.
    stepper_.dt = from_seconds(delta_scale_ / focus_.options.expected_rate.value);
    has_run_policy_ = !policy_.has_ticks() && stepper_.dt > 0ns;
}

void Spheres::archive(const Archive& state, const Frame& frame) {
    archive_sphere(state["red"], red_);
    archive_sphere(state["blue"], blue_);
    archive_sphere(state["exact"], exact_);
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
    state.has("loop") ? archive_loop(state["loop"]) : archive_older_loop(state);
    state["smoothed_ns"].list(stepper_.smoothed.recent,
                              [](const Archive& item, Duration& delta) { item.value(delta); });
    if (state.has("smoothed_owed_ns")) {
        state["smoothed_owed_ns"].value(stepper_.smoothed.owed);
    }
    state["snapped_ns"].value(stepper_.snapped.carried);
}

} // namespace framelab::spheres
