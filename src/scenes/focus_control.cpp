#include "scenes/focus_control.hpp"

namespace framelab {

Table focus_settings(std::string max_blur, std::string focus_speed) {
    return {
        {.name = "focus",
         .label = "Focus",
         .kind = Kind::number_or_choice,
         .initial = "sine",
         .min = 0,
         .max = 1,
         .choices = {"sine"},
         .effect = Effect::picture,
         .help = "Held from 0 (nearest) to 1 (farthest), or swinging on a sine"},
        {.name = "max-blur",
         .label = "Blur",
         .initial = std::move(max_blur),
         .min = 0,
         .max = 100,
         .unit = "px",
         .effect = Effect::picture,
         .help = "The width of the blur at the greatest distance from the focus, as a box at 480 rows"},
        {.name = "focus-speed",
         .label = "Focus speed",
         .initial = std::move(focus_speed),
         .min = 0,
         .max = 2,
         .unit = "rad",
         .place = Place::more,
         .logarithmic = true,
         .help = "How far the sine advances in a frame at the expected rate"},
        {.name = "focus-timing",
         .label = "Focus timing",
         .kind = Kind::choice,
         .initial = "delta",
         .choices = {"delta", "frame"},
         .choice_labels = {"by delta time", "per frame"},
         .place = Place::more,
         .help = "Whether the sine advances by delta time, or by a fixed step each frame as in the original"},
        {.name = "expected-fps",
         .label = "Expected rate",
         .initial = "20",
         .min = 1,
         .max = 1000,
         .unit = "fps",
         .place = Place::more,
         .logarithmic = true,
         .help = "The rate at which DELTA_SCALE is 1"},
        {.name = "quality",
         .label = "Blur quality",
         .kind = Kind::choice,
         .initial = "fast",
         .choices = {"fast", "reference"},
         .effect = Effect::picture,
         .place = Place::more,
         .help = "The reference blurs at full resolution and skips no tap"},
        {.name = "view",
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

void FocusControl::configure(const Settings& settings) {
    operator_ = make_focus_operator(settings.number_if_any("focus"));
    speed_ = settings.number("focus-speed");
    max_blur_ = settings.number("max-blur");
    per_frame_ = settings.text("focus-timing") == "frame";
}

} // namespace framelab
