#include "demo/layers/scene.hpp"

#include "demo/layers/simulation.hpp"
#include "engine/core/limits.hpp"
#include "engine/core/text.hpp"

namespace framelab::layers {

namespace {

/// A position out of range is pulled in.
Value parse_position(const Setting& row, std::string_view text) {
    const std::optional<double> given = parse_number(text);
    Value value = parse_by_kind(row, given ? print_number(std::clamp(*given, row.min, row.max)) : text);
    value.unclamped = given == value.number ? std::nullopt : given;
    return value;
}

} // namespace

Scene describe() {
    const Table methods{
        {.name = "method",
         .field = &Options::method,
         .label = "Method",
         .kind = Kind::choice,
         .initial = "layers",
         .choices = {"layers", "post"},
         .choice_labels = {"each layer", "post-pass"},
         .effect = Effect::picture,
         .help = "Blur each layer, which is the right answer, or flatten them and run the post-pass of spheres"},
        {.name = "kernel",
         .field = &Options::kernel,
         .label = "Kernel",
         .kind = Kind::choice,
         .initial = "gaussian",
         .choices = {"gaussian", "flash"},
         .effect = Effect::picture,
         .applies = [](const Settings& settings) { return settings.as<Options>().method == Method::layers; },
         .help = "For each layer: a Gaussian in linear light, or Flash's BlurFilter, a box on sRGB values. The "
                 "post-pass is always Gaussian"},
    };
    const Table content{
        {.name = "layer",
         .field = &Options::layers,
         .label = "Your layers",
         .kind = Kind::list,
         .max = limits::max_layers,
         .parts = {{.name = "FILE", .label = "the file", .kind = Kind::path},
                   {.name = "POSITION",
                    .label = "the position",
                    .initial = "0.5",
                    .min = 0,
                    .max = 1,
                    .parse = parse_position}},

         .extensions = {".png", ".jpg", ".jpeg"},
         .effect = Effect::picture,
         .help = "A PNG or JPEG at a position from 0 (nearest) to 1, in place of the drawn layers"},
        {.name = "background",
         .field = &Options::background,
         .label = "Background",
         .kind = Kind::colour,
         .initial = "0e1118",
         .effect = Effect::picture,
         .place = Place::more,
         .help = "Behind all layers"},
    };
    return {
        .name = "layers",
        .topic = "Depth of field",
        .title = "Depth of field, layer by layer",
        .summary = "Each layer blurs by its distance from the focus; click a layer to focus on it.",
        .mouse_help = "Click a layer to focus on it, or drag along the axis",
        .table = with_common_settings(joined({methods, focus_settings("10", "0.1", Place::main), content})),
        .presets = {{"original",
                     "The Flash original",
                     "The Flash demo as it was: a box blur, and a focus that moves a step each frame",
                     {{"kernel", "flash"}, {"focus-timing", "frame"}, {"fps", "30"}}},
                    {"strong",
                     "A wide aperture",
                     "With four times the blur, one layer at a time stands out",
                     {{"max-blur", "40"}}}},
        .contrasts = {{{"method", "post"}}, {{"method", "layers"}}},
        .plot = {"Focus, from near to far", {"focus"}},
        .simulate = [](const Settings& settings, const Loader& loader) -> std::unique_ptr<Simulation> {
            return std::make_unique<Layers>(settings, loader);
        },
        .make_view = make_view,
    };
}

} // namespace framelab::layers
