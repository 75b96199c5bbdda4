#include "scenes/spheres/simulation.hpp"

#include "scenes/policy_settings.hpp"
#include "scenes/stored_state.hpp"

#include <cmath>

namespace framelab::spheres {
namespace {

constexpr Duration speed_window = 500ms;
/// Deltas are whole nanoseconds, so a sphere that should land exactly on the edge may be past it by this much.
constexpr double edge_tolerance = 1e-4;

Json state_of(const Traveller& traveller) {
    return {traveller.x, traveller.distance, traveller.laps, traveller.recent_speed, traveller.distance_at_mark};
}

Traveller traveller_from(const Json& json) {
    return {stored_number(json.at(0), lap_length / 2 + 1), stored_number(json.at(1)), stored_count(json.at(2)),
            stored_number(json.at(3)), stored_number(json.at(4))};
}

} // namespace

void Traveller::move(double step, bool carry) {
    x += step;
    distance += step;
    if (const double past = x - lap_length / 2 - edge_tolerance; past > 0) {
        const double wraps = carry ? std::ceil(past / lap_length) : 1;
        x = carry ? x - wraps * lap_length : -lap_length / 2;
        laps += static_cast<std::int64_t>(wraps);
    }
}

void Spheres::configure(const Settings& settings) {
    speed_ = settings.number("speed");
    expected_ = {settings.number("expected-fps")};
    carry_ = settings.text("wrap") == "carry";
    policy_ = step_options(settings, settings.choice<Policy>("policy"));
    size_ = settings.size("size");
    orbit_ = {settings.number("yaw"), settings.number("pitch"), settings.number("zoom")};
    focus_.configure(settings);
}

void Spheres::step(const Frame& frame) {
    const double raw_scale = in_seconds(frame.delta) * expected_.value;
    delta_scale_ = in_seconds(stepper_.step(frame.delta, policy_)) * expected_.value;

    red_.move(speed_, carry_);
    blue_.move(speed_ * delta_scale_, carry_);
    exact_.move(speed_ * raw_scale, true);
    focus_.step(raw_scale);
    measure_speeds(frame.time);
}

void Spheres::measure_speeds(Duration now) {
    const bool complete = now - mark_ >= speed_window;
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
            {"focus", lens().focus},
            {"dropped_time", in_seconds(stepper_.clamp.dropped)}};
}

Json Spheres::state() const {
    return {{"red", state_of(red_)},
            {"blue", state_of(blue_)},
            {"exact", state_of(exact_)},
            {"delta_scale", delta_scale_},
            {"focus_run", focus_.run},
            {"mark_ns", mark_},
            {"dropped_ns", stepper_.clamp.dropped},
            {"fixed_ns", stepper_.fixed.gathered},
            {"interpolated_ns", stepper_.interpolated.gathered},
            {"smoothed_ns", stepper_.smoothed.recent},
            {"snapped_ns", stepper_.snapped.carried}};
}

void Spheres::restore(const Json& state, const Frame& frame) {
    red_ = traveller_from(state.at("red"));
    blue_ = traveller_from(state.at("blue"));
    exact_ = traveller_from(state.at("exact"));
    delta_scale_ = stored_number(state.at("delta_scale"));
    focus_.run = stored_number(state.at("focus_run"));
    mark_ = std::min(state.at("mark_ns").get<Duration>(), frame.time);
    state.at("dropped_ns").get_to(stepper_.clamp.dropped);
    state.at("fixed_ns").get_to(stepper_.fixed.gathered);
    state.at("interpolated_ns").get_to(stepper_.interpolated.gathered);
    state.at("smoothed_ns").get_to(stepper_.smoothed.recent);
    state.at("snapped_ns").get_to(stepper_.snapped.carried);
}

void Spheres::handle(const Input& input, Settings& settings) const {
    const double degrees_per_pixel = 180.0 / size_.height;
    if (input.type == Input::Type::click) {
        settings.set_number("focus", std::round(camera().pick(input.place, centres()) * 1000) / 1000);
    } else if (input.type == Input::Type::drag) {
        settings.set_number("yaw", std::remainder(settings.number("yaw") + input.moved.x * degrees_per_pixel, 360));
        settings.set_number("pitch", settings.number("pitch") + input.moved.y * degrees_per_pixel);
    } else if (input.type == Input::Type::scroll) {
        settings.set_number("zoom", settings.number("zoom") * std::pow(1.12, input.notches));
    }
}

} // namespace framelab::spheres
