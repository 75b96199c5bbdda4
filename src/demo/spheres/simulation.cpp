#include "demo/spheres/simulation.hpp"

#include "engine/run/policy_settings.hpp"

#include <nlohmann/json.hpp>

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
    measure_speeds(frame);
}

void Spheres::configure(const Settings& settings) {
    options_ = settings.as<Options>();
    policy_ = step_options(settings);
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
    const bool complete = now - mark_ >= 500ms;
    for (Sphere* sphere : {&red_, &blue_, &exact_}) {
        if (complete || mark_ == 0ns) {
            sphere->recent_speed = (sphere->distance - sphere->distance_at_mark) / in_seconds(now - mark_);
        }
        sphere->distance_at_mark = complete ? sphere->distance : sphere->distance_at_mark;
    }
    mark_ = complete ? now : mark_;
}

std::array<glm::vec3, 2> Spheres::centres() const {
    return {{{red_.x, sphere_height, red_z}, {blue_.x, sphere_height, blue_z}}};
}

Json Spheres::readings() const {
    const auto of = [&](const Sphere& sphere) {
        return Json{{"x", sphere.x}, {"distance", sphere.distance}, {"error", sphere.distance - exact_.distance}};
    };
    return {{"red", of(red_)},
            {"blue", of(blue_)},
            {"delta_scale", delta_scale_},
            {"focus", focus_.lens().focus},
            {"dropped_time", in_seconds(stepper_.clamp.dropped)},
            {"speeds", {{"red", speed_of(red_)}, {"blue", speed_of(blue_)}}}};
}

} // namespace framelab::spheres
