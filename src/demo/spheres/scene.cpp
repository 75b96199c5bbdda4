#include "demo/spheres/scene.hpp"

#include "demo/spheres/simulation.hpp"
#include "engine/core/limits.hpp"
#include "engine/core/text.hpp"
#include "engine/run/light_settings.hpp"
#include "engine/run/policy_settings.hpp"

namespace framelab::spheres {
namespace {

bool has_depth_of_field(const Settings& settings) {
    return settings.as<FocusOptions>().enabled;
}

bool is_lit_by_phong(const Settings& settings) {
    return settings.as<Options>().look == Look::phong;
}

bool uses_lens(const Settings& settings) {
    return has_depth_of_field(settings) && settings.as<Options>().method == Method::lens;
}

/// The next frame sees it. Its time is in whole milliseconds, to be readable in a command.
void press_jump(Settings& settings, Duration now) {
    const Setting& row = settings[&InputOptions::live_presses];
    std::vector<std::string> times;
    for (const Value& press : settings.value(row).items) {
        times.push_back(press.text);
    }
    times.push_back(print_number(
        std::min(in_seconds(std::chrono::floor<std::chrono::milliseconds>(now) + 1ms), limits::max_seconds)));
    settings.set_words(row, {times.begin() + (times.size() > limits::max_list_items ? 1 : 0), times.end()});
}

Table policy_rows() {
    return {
        {.name = "policy",
         .field = &StepOptions::policy,
         .label = "Blue moves by",
         .kind = Kind::choice,
         .initial = "delta",
         .choices = {policy_names.begin(), policy_names.end()},
         .choice_labels = {"delta time", "clamped delta", "fixed timestep", "interpolated timestep", "smoothed delta",
                           "snapped delta", "extrapolated timestep"},
         .help = "How blue turns frame times into motion. Unlike red's fixed step per frame, a fixed timestep runs as "
                 "many ticks as the time that passed calls for, so its speed holds at any frame rate"},
    };
}

Table motion_rows() {
    const Setting time{
        .name = "AT", .label = "the time", .initial = "1", .min = 0, .max = limits::max_seconds, .unit = "s"};
    return {
        {.name = "tick-cost",
         .field = &Options::tick_cost,
         .label = "Tick cost",
         .initial = "0",
         .min = 0,
         .max = 100,
         .unit = "ms",
         .applies = has_ticks,
         .help = "The CPU time of one tick, on the simulated clock. A frame lasts at least as long as its ticks take"},
        {.name = "input",
         .field = &InputOptions::lasts,
         .label = "A press lasts",
         .kind = Kind::choice,
         .initial = "latched",
         .choices = {"latched", "frame"},
         .choice_labels = {"until a tick", "one frame"},
         .applies = has_ticks,
         .help = "Whether a press is kept until a tick uses it, or is lost if its frame runs no tick"},
        {.name = "press",
         .field = &InputOptions::presses,
         .label = "Presses",
         .kind = Kind::list,
         .max = limits::max_list_items,
         .parts = {time},
         .place = Place::timing,
         .help = "The first frame that starts at or after AT seconds sees a press, and spheres on the ground jump. It "
                 "may be repeated"},
        {.name = "live-press",
         .field = &InputOptions::live_presses,
         .kind = Kind::list,
         .max = limits::max_list_items,
         .parts = {time},
         .place = Place::nowhere,
         .is_input = true,
         .help = "The same for the presses of J, which the window notes here and forgets when the run starts again"},
        {.name = "speed",
         .field = &Options::speed,
         .label = "Speed",
         .initial = "15",
         .min = 0,
         .max = 1000,
         .unit = "units",
         .place = Place::timing,
         .logarithmic = true,
         .help = "Red's step in every frame, and blue's in a frame at the expected rate"},
        {.name = "wrap",
         .field = &Options::wrap,
         .label = "Wrap",
         .kind = Kind::choice,
         .initial = "carry",
         .choices = {"carry", "reset"},
         .place = Place::timing,
         .help = "Past the right edge, carry keeps the overshoot; reset drops it as the original does, so that even "
                 "blue depends on the frame rate"},
    };
}

Table picture_rows() {
    return {
        {.name = "look",
         .field = &Options::look,
         .label = "Look",
         .kind = Kind::choice,
         .initial = "phong",
         .choices = {"phong", "papervision"},
         .effect = Effect::picture,
         .place = Place::light,
         .help = "Per-pixel Phong with shadows, or the original's flat ground and faceted spheres"},
        {.name = "build-light",
         .field = &Options::builds_light,
         .label = "Term by term",
         .kind = Kind::toggle,
         .initial = "off",
         .effect = Effect::picture,
         .place = Place::light,
         .applies = is_lit_by_phong,
         .help =
             "Shows Phong's ambient term alone, and adds the diffuse and then the specular term, three seconds apart"},
        {.name = "dof",
         .field = &FocusOptions::enabled,
         .label = "Depth of field",
         .kind = Kind::toggle,
         .initial = "on",
         .effect = Effect::picture,
         .help = "Blurs each pixel by its distance from the focus"},
        {.name = "method",
         .field = &Options::method,
         .label = "Blur by",
         .kind = Kind::choice,
         .initial = "post",
         .choices = {"post", "lens"},
         .choice_labels = {"Gaussian", "real lens"},
         .effect = Effect::picture,
         .place = Place::more,
         .applies = has_depth_of_field,
         .help =
             "A Gaussian post-pass over one picture, or a real lens: the mean of many views from across an aperture"},
        {.name = "aperture",
         .field = &Options::aperture,
         .label = "Aperture",
         .kind = Kind::choice,
         .initial = "disc",
         .choices = {"disc", "hexagon", "gaussian"},
         .effect = Effect::picture,
         .place = Place::more,
         .applies = uses_lens,
         .help = "The lens's shape, which each point out of focus takes"},
        {.name = "lens-samples",
         .field = &Options::lens_samples,
         .label = "Lens views",
         .initial = "64",
         .min = 1,
         .max = 1024,
         .effect = Effect::picture,
         .place = Place::more,
         .applies = uses_lens,
         .logarithmic = true,
         .whole = true,
         .help =
             "How many views the lens averages. The window draws a few while it plays, and the rest when it pauses"},
        {.name = "diagram",
         .field = &Options::diagram,
         .label = "Lens diagram",
         .kind = Kind::toggle,
         .initial = "off",
         .effect = Effect::picture,
         .place = Place::more,
         .help = "Draws the lens, the plane of focus and each sphere's circle of confusion from the side"},
    };
}

Table camera_rows() {
    return {
        {.name = "camera",
         .field = &Orbit::viewpoint,
         .label = "Camera",
         .kind = Kind::choice,
         .initial = "trackside",
         .choices = {"trackside", "original", "follow"},
         .effect = Effect::picture,
         .place = Place::more,
         .help =
             "Low beside the track, high above the original's bare ground, or beside the track and easing after blue"},
        {.name = "yaw",
         .field = &Orbit::yaw_degrees,
         .initial = "0",
         .min = -180,
         .max = 180,
         .unit = "degrees",
         .effect = Effect::picture,
         .place = Place::camera,
         .help = "Turns the camera around the ground"},
        {.name = "pitch",
         .field = &Orbit::pitch_degrees,
         .initial = "0",
         .min = -50,
         .max = 32.47,
         .unit = "degrees",
         .effect = Effect::picture,
         .place = Place::camera,
         .help = "Raises the camera; the trackside one goes down by at most 11 degrees"},
        {.name = "zoom",
         .field = &Orbit::zoom,
         .initial = "1",
         .min = 0.4,
         .max = 6,
         .effect = Effect::picture,
         .place = Place::camera,
         .help = "Multiplies the focal length"},
    };
}

} // namespace

Scene describe() {
    return {
        .name = "spheres",
        .topic = "Delta time",
        .title = "A step per frame, or by delta time",
        .summary = "Drag the FPS cap: red steps per frame, so its speed changes. Blue's does not.",
        .mouse_help = "Click to focus, drag to orbit, scroll to zoom",
        .keys = {{'d', "Depth of field on or off",
                  [](Settings& settings, Duration /*now*/) {
                      settings.set(&FocusOptions::enabled, !has_depth_of_field(settings));
                  }},
                 {'j', "Make both spheres jump", press_jump, "Jump"}},
        .table = with_common_settings(
            joined({policy_rows(), policy_settings(), motion_rows(), picture_rows(),
                    focus_settings("20", "0.15", Place::more), light_settings(is_lit_by_phong), camera_rows()})),
        .presets =
            {{"original",
              "The Papervision3D original",
              "The demo as it began, in Papervision3D, a 3D library for Flash. Its step was tuned for 20 fps",
              {{"look", "papervision"}, {"camera", "original"}, {"wrap", "reset"}, {"fps", "20"}, {"dof", "off"}}},
             {"uneven",
              "Late frames",
              "A nominal 20 fps with late frames: the spheres part although they should agree",
              {{"fps", "20"}, {"jitter", "15"}, {"hitch-every", "0.5"}, {"hitch-length", "160"}}},
             {"lens",
              "A real lens",
              "Pause, and wait while the lens gathers its views: each lamp takes the aperture's shape",
              {{"method", "lens"},
               {"aperture", "hexagon"},
               {"lens-samples", "256"},
               {"diagram", "on"},
               {"focus", "0.2"},
               {"max-blur", "50"},
               {"shininess", "200"},
               {"specular", "2"},
               {"fps", "20"}}}},
        .older_defaults = {{"camera", "original"}},
        .contrasts =
            {{{"method", "post"}}, {{"fps", "20"}}, {{"fps", "60"}}, {{"policy", "smoothed"}}, {{"policy", "delta"}}},
        .plot = {"Units ahead of where it should be", {"red", "blue"}},
        .simulate = [](const Settings& /*settings*/, const Loader& /*loader*/) -> std::unique_ptr<Simulation> {
            return std::make_unique<Spheres>();
        },
        .make_view = make_view,
    };
}

} // namespace framelab::spheres
