#include "scenes/spheres/simulation.hpp"

#include "run/policy_settings.hpp"
#include "run/stored_state.hpp"

namespace framelab::spheres {

void Spheres::step(const Frame& frame) {
    // DELTA_SCALE is how many expected frames this one lasted: 1 at 20 fps, 2 at 10 fps, 1/3 at 60 fps.
    const Hertz expected = focus_.options.expected_rate;
    const Duration delta = stepper_.step(frame.delta, policy_); // by default, the frame's own length
    delta_scale_ = in_seconds(delta) * expected.value;

    red_.move(options_.speed, options_.wrap);                 // the same step every frame: more frames, more speed
    blue_.move(options_.speed * delta_scale_, options_.wrap); // a step as long as the frame was: one speed

    exact_.move(options_.speed * (in_seconds(frame.delta) * expected.value), Wrap::carry);
    focus_.step(frame.delta);
    measure_speeds(frame.time);
}

void Spheres::configure(const Settings& settings) {
    options_ = settings.as<Options>();
    policy_ = step_options(settings);
    focus_.options = settings.as<FocusOptions>();
    // A new cap starts a new race, or the old lead would hide what it does.
    if (const std::optional<Hertz> cap = settings.as<FrameOptions>().cap; std::exchange(cap_, cap) != cap) {
        for (Traveller* traveller : {&red_, &blue_, &exact_}) {
            traveller->line_up_with(exact_);
        }
    }
}

void Spheres::measure_speeds(Duration now) {
    const bool complete = now - mark_ >= 500ms;
    for (Traveller* traveller : {&red_, &blue_, &exact_}) {
        if (complete || mark_ == 0ns) {
            traveller->recent_speed = (traveller->distance - traveller->distance_at_mark) / in_seconds(now - mark_);
        }
        traveller->distance_at_mark = complete ? traveller->distance : traveller->distance_at_mark;
    }
    mark_ = complete ? now : mark_;
}

std::array<glm::vec3, 2> Spheres::centres() const {
    return {{{red_.x, sphere_height, red_z}, {blue_.x, sphere_height, blue_z}}};
}

Json Spheres::readings() const {
    const auto of = [&](const Traveller& sphere) {
        return Json{{"x", sphere.x}, {"distance", sphere.distance}, {"error", sphere.distance - exact_.distance}};
    };
    return {{"red", of(red_)},
            {"blue", of(blue_)},
            {"delta_scale", delta_scale_},
            {"focus", focus_.lens().focus},
            {"dropped_time", in_seconds(stepper_.clamp.dropped)}};
}

Json Spheres::state() const {
    const auto gathered = [&](const FixedStep& loop) {
        return policy_.tick_rate.time_of(loop.ticks) + loop.accumulator;
    };
    return {{"red", red_.state()},
            {"blue", blue_.state()},
            {"exact", exact_.state()},
            {"delta_scale", delta_scale_},
            {"focus_run", focus_.angle},
            {"mark_ns", mark_},
            {"dropped_ns", stepper_.clamp.dropped},
            {"fixed_ns", gathered(stepper_.fixed)},
            {"interpolated_ns", gathered(stepper_.interpolated)},
            {"smoothed_ns", stepper_.smoothed.recent},
            {"smoothed_owed_ns", stepper_.smoothed.owed},
            {"snapped_ns", stepper_.snapped.carried}};
}

void Spheres::restore(const Json& state, const Frame& frame) {
    const auto resume = [&, rate = policy_.tick_rate](FixedStep& loop, Duration gathered) {
        loop.ticks = rate.count_by(gathered);
        loop.previous = rate.time_of(std::max<std::int64_t>(loop.ticks - 1, 0));
        loop.current = rate.time_of(loop.ticks);
        loop.accumulator = gathered - loop.current;
    };
    red_.restore(state.at("red"));
    blue_.restore(state.at("blue"));
    exact_.restore(state.at("exact"));
    delta_scale_ = stored_number(state.at("delta_scale"));
    focus_.angle = stored_number(state.at("focus_run"));
    mark_ = std::min(state.at("mark_ns").get<Duration>(), frame.time);
    state.at("dropped_ns").get_to(stepper_.clamp.dropped);
    resume(stepper_.fixed, state.at("fixed_ns").get<Duration>());
    resume(stepper_.interpolated, state.at("interpolated_ns").get<Duration>());
    state.at("smoothed_ns").get_to(stepper_.smoothed.recent);
    stepper_.smoothed.owed = state.value("smoothed_owed_ns", 0ns);
    state.at("snapped_ns").get_to(stepper_.snapped.carried);
}

} // namespace framelab::spheres
