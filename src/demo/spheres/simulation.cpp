#include "demo/spheres/simulation.hpp"

#include "engine/run/policy_settings.hpp"

#include <nlohmann/json.hpp>

namespace framelab::spheres {
namespace {

/// In this time, the camera that follows blue closes all but 1/e of its gap.
constexpr Duration follower_time = 250ms;

} // namespace

void Spheres::step(const Frame& frame) {
    const std::int64_t presses = presses_seen_by(frame);

    // Red makes the same update in every frame, however long that was: more frames, more speed.
    red_.update(red_body_, options_.speed, focus_.options.expected_rate.period(), presses > 0);
    red_.show(red_body_, options_.wrap, frame.time);
    step_blue(frame, presses);

    exact_.move(intended_speed() * in_seconds(frame.delta), Wrap::carry);
    follower_lag_ = (follower_lag_ + blue_.last_step) * std::exp(-in_seconds(frame.delta) / in_seconds(follower_time));
    focus_.step(frame.delta);
    measure_speeds(frame);
}

void Spheres::step_blue(const Frame& frame, std::int64_t presses) {
    presses_.seen += presses;
    presses_.is_waiting = presses_.is_waiting || presses > 0;

    // Blue's step is as long as dt: one speed. The policy says what dt is, and how many updates a frame has.
    const Body drawn = stepper_.step(frame.delta, policy_, [&](Body& body, Duration dt) {
        blue_.update(body, intended_speed() * in_seconds(dt), dt, std::exchange(presses_.is_waiting, false));
    });
    delta_scale_ = in_seconds(drawn.clock - blue_.clock) * focus_.options.expected_rate.value;
    blue_.show(drawn, options_.wrap, frame.time);
    has_run_policy_ = true;

    std::erase_if(presses_.lost_lately, [&](Presses::Lost lost) { return frame.time - lost.time > trace_lifetime; });
    if (input_.lasts == PressLasts::frame && std::exchange(presses_.is_waiting, false)) {
        presses_.lost += std::max<std::int64_t>(presses, 1);
        presses_.lost_lately.push_back({frame.time, blue_.x});
    }
}

std::int64_t Spheres::presses_seen_by(const Frame& frame) const {
    // Frame 0 has no update, so a press at 0 is left to frame 1.
    const Duration after = frame.index == 1 ? -1ns : frame.time - frame.delta;
    const auto is_seen = [&](Duration at) { return at > after && at <= frame.time; };
    return std::ranges::count_if(input_.presses, is_seen) + std::ranges::count_if(input_.live_presses, is_seen);
}

std::optional<Duration> Spheres::work() const {
    const bool costs_time = policy_.has_ticks() && options_.tick_cost > 0ns;
    return costs_time ? std::optional(stepper_.ticks_in_frame * options_.tick_cost) : std::nullopt;
}

void Spheres::configure(const Settings& settings) {
    options_ = settings.as<Options>();
    input_ = settings.as<InputOptions>();
    const StepOptions policy = step_options(settings);
    has_run_policy_ = std::exchange(policy_, policy) == policy && has_run_policy_;
    focus_.options = settings.as<FocusOptions>();
    // A new cap starts a new race, or the old lead would hide what it does.
    if (const std::optional<Hertz> cap = settings.as<FrameOptions>().cap; std::exchange(cap_, cap) != cap) {
        for (Sphere* sphere : {&red_, &blue_, &exact_}) {
            sphere->line_up_with(exact_);
        }
    }
}

void Spheres::measure_speeds(const Frame& frame) {
    frame_length_ = frame.delta;
    const Duration now = frame.time;
    // It ends as blue moves, so that it holds a whole number of ticks.
    const bool complete = now - mark_ >= (blue_.last_step != 0 ? 500ms : 2s);
    for (Sphere* sphere : {&red_, &blue_, &exact_}) {
        if (complete || mark_ == 0ns) {
            sphere->recent_speed = (sphere->distance - sphere->distance_at_mark) / in_seconds(now - mark_);
        }
        sphere->distance_at_mark = complete ? sphere->distance : sphere->distance_at_mark;
    }
    mark_ = complete ? now : mark_;
}

Json Spheres::readings() const {
    const auto of = [&](const Sphere& sphere) {
        return Json{{"x", sphere.x},
                    {"distance", sphere.distance},
                    {"error", sphere.distance - exact_.distance},
                    {"apex", sphere.apex}};
    };
    const auto of_ticks = [&](auto number) { return policy_.has_ticks() ? Json(number) : Json(); };
    return {
        {"red", of(red_)},
        {"blue", of(blue_)},
        {"delta_scale", delta_scale_},
        {"focus", focus_.lens().focus},
        {"dropped_time", in_seconds(stepper_.clamp.dropped)},
        {"speeds", {{"red", speed_of(red_)}, {"blue", speed_of(blue_)}}},
        {"loop",
         {{"ticks", of_ticks(stepper_.ticks_in_frame)}, {"alpha", of_ticks(stepper_.loop.alpha(policy_.tick_rate))}}},
        {"presses_lost", presses_.lost}};
}

} // namespace framelab::spheres
