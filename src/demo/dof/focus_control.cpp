#include "demo/dof/focus_control.hpp"

namespace framelab {

namespace {

bool blurs(const Settings& settings) {
    return settings.as<FocusOptions>().enabled;
}

bool swings(const Settings& settings) {
    return blurs(settings) && !settings.as<FocusOptions>().held;
}

} // namespace

Table focus_settings(std::string max_blur, std::string focus_speed, Place of_blur) {
    return {
        {.name = "focus",
         .field = &FocusOptions::held,
         .label = "Focus",
         .kind = Kind::number_or_choice,
         .initial = "sine",
         .min = 0,
         .max = 1,
         .choices = {"sine"},
         .effect = Effect::picture,
         .applies = blurs,
         .help = "Held from 0 (nearest) to 1 (farthest), or swinging on a sine"},
        {.name = "max-blur",
         .field = &FocusOptions::max_blur,
         .label = "Blur",
         .initial = std::move(max_blur),
         .min = 0,
         .max = 100,
         .unit = "px",
         .effect = Effect::picture,
         .place = of_blur,
         .applies = blurs,
         .help = "The width of the blur at the greatest distance from the focus, as a box at 480 rows"},
        {.name = "focus-speed",
         .field = &FocusOptions::speed,
         .label = "Focus speed",
         .initial = std::move(focus_speed),
         .min = 0,
         .max = 2,
         .unit = "rad",
         .place = Place::more,
         .applies = swings,
         .logarithmic = true,
         .help = "How far the sine advances in a frame at the expected rate"},
        {.name = "focus-timing",
         .field = &FocusOptions::timing,
         .label = "Focus timing",
         .kind = Kind::choice,
         .initial = "delta",
         .choices = {"delta", "frame"},
         .choice_labels = {"by delta time", "per frame"},
         .place = Place::more,
         .applies = swings,
         .help = "Whether the sine advances by delta time, or by a fixed step each frame as in the original"},
        {.name = "expected-fps",
         .field = &FocusOptions::expected_rate,
         .label = "Expected rate",
         .initial = "20",
         .min = 1,
         .max = 1000,
         .unit = "fps",
         .place = Place::more,
         .logarithmic = true,
         .help = "The rate at which DELTA_SCALE is 1"},
        {.name = "quality",
         .field = &FocusOptions::quality,
         .label = "Blur quality",
         .kind = Kind::choice,
         .initial = "fast",
         .choices = {"fast", "reference"},
         .effect = Effect::picture,
         .place = Place::more,
         .applies = blurs,
         .help = "The reference is the plain blur with no shrinking"},
        {.name = "tiles",
         .field = &FocusOptions::tiles,
         .label = "Tiles",
         .kind = Kind::choice,
         .initial = "auto",
         .choices = {"auto", "on", "off"},
         .effect = Effect::picture,
         .place = Place::more,
         .applies =
             [](const Settings& settings) {
                 return blurs(settings) && settings.as<FocusOptions>().quality == Quality::fast;
             },
         .help = "The post-pass that is tuned for software renderers, in place of the plain one; auto is on only for "
                 "those"},
        {.name = "view",
         .field = &FocusOptions::view,
         .label = "Show",
         .kind = Kind::choice,
         .initial = "picture",
         .choices = {"picture", "depth", "blur"},
         .effect = Effect::picture,
         .place = Place::more,
         .help = "What the post-pass sees: depth from black (near) to white, or blur in orange (in front) and blue "
                 "(behind)"},
    };
}

} // namespace framelab
