// The settings of `spheres`, the scene of a step per frame against delta time.
#pragma once

#include "demo/dof/aperture.hpp"
#include "engine/run/scene.hpp"

namespace framelab::spheres {

enum class Look { phong, papervision };
enum class Method { post, lens };
enum class Wrap { carry, reset };
enum class PressLasts { until_used, frame };

struct Options {
    Look look = Look::phong;
    Method method = Method::post;
    Aperture aperture = Aperture::disc;
    int lens_samples = 0;
    bool diagram = false;
    bool builds_light = false;
    double speed = 0;
    Wrap wrap = Wrap::carry;
    Duration tick_cost{};
    bool operator==(const Options&) const = default;
};

struct InputOptions {
    std::vector<Duration> presses;      ///< of the jump button, in every run
    std::vector<Duration> live_presses; ///< those that were made in the window, in this run
    PressLasts lasts = PressLasts::until_used;
};

[[nodiscard]] Scene describe();
[[nodiscard]] std::unique_ptr<View> make_view(Renderer& renderer);

} // namespace framelab::spheres
