#include "scenes/policy_settings.hpp"
#include "scenes/spheres/simulation.hpp"

#include <memory>

namespace framelab::spheres {

Scene describe() {
    Table table{
        {.name = "look",
         .label = "Look",
         .kind = Kind::choice,
         .initial = "phong",
         .choices = {"phong", "papervision"},
         .effect = Effect::picture,
         .help = "Per-pixel Phong with shadows and a grid, or the original's flat ground and faceted spheres"},
        {.name = "dof",
         .label = "Depth of field",
         .kind = Kind::toggle,
         .initial = "on",
         .effect = Effect::picture,
         .help = "Blurs each pixel by its distance from the focus"},
    };
    append_rows(table, focus_settings("30", "0.15"));
    append_rows(table, {
                           {.name = "speed",
                            .label = "Speed",
                            .initial = "15",
                            .min = 0,
                            .max = 1000,
                            .unit = "units",
                            .place = Place::more,
                            .logarithmic = true,
                            .help = "Red's step in every frame, and blue's in a frame at the expected rate"},
                           {.name = "wrap",
                            .label = "Wrap",
                            .kind = Kind::choice,
                            .initial = "carry",
                            .choices = {"carry", "reset"},
                            .place = Place::more,
                            .help = "Past the right edge, carry keeps the overshoot; reset drops it as the original "
                                    "does, so that even blue depends on the frame rate"},
                           {.name = "policy",
                            .label = "Blue's policy",
                            .kind = Kind::choice,
                            .initial = "delta",
                            .choices = {policy_names.begin(), policy_names.end()},
                            .choice_labels = {"delta time", "clamped delta", "fixed timestep (accumulator)",
                                              "interpolated timestep", "smoothed delta", "snapped to refresh"},
                            .place = Place::timing,
                            .help = "How blue turns frame times into motion. Unlike red's fixed step per frame, a "
                                    "fixed timestep runs as many "
                                    "ticks as the time that passed calls for, so its speed holds at any frame rate"},
                       });
    append_rows(table, policy_settings());
    append_rows(table, {
                           {.name = "yaw",
                            .initial = "0",
                            .min = -180,
                            .max = 180,
                            .unit = "degrees",
                            .effect = Effect::picture,
                            .place = Place::camera,
                            .help = "Turns the camera around the ground"},
                           {.name = "pitch",
                            .initial = "0",
                            .min = -50,
                            .max = 32.47,
                            .unit = "degrees",
                            .effect = Effect::picture,
                            .place = Place::camera,
                            .help = "Raises the camera from the original view; at the top it looks straight down"},
                           {.name = "zoom",
                            .initial = "1",
                            .min = 0.4,
                            .max = 6,
                            .effect = Effect::picture,
                            .place = Place::camera,
                            .help = "Multiplies the focal length"},
                       });
    return {
        .name = "spheres",
        .summary = "Drag the FPS cap: red steps per frame, so its speed changes. Blue's does not.",
        .mouse_help = "Click to focus, drag to orbit, scroll to zoom",
        .table = with_common_settings(std::move(table)),
        .presets = {{"original",
                     "The Papervision3D demo as it was",
                     {{"look", "papervision"}, {"wrap", "reset"}, {"fps", "20"}, {"dof", "off"}}},
                    {"uneven",
                     "A nominal 20 fps with late frames: the spheres part although they should agree",
                     {{"fps", "20"}, {"jitter", "15"}, {"hitch-every", "0.5"}, {"hitch-length", "160"}}}},
        .first_look = {{"dof", "off"}},
        .plot = {"Error against the exact clock", {{"red", "red.error"}, {"blue", "blue.error"}}},
        .simulate = [](const Settings& /*settings*/, const Loader& /*loader*/) -> std::unique_ptr<Simulation> {
            return std::make_unique<Spheres>();
        },
    };
}

} // namespace framelab::spheres
