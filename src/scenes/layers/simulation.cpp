#include "scenes/layers/simulation.hpp"

#include "core/limits.hpp"
#include "scenes/stored_state.hpp"

#include <cmath>

namespace framelab::layers {
namespace {

/// Each layer is held once as its file's pixels, and once at the picture's size in half floats.
void check_memory(std::size_t file_bytes, std::size_t count, Size picture, const std::string& subject) {
    if (const std::size_t bytes = file_bytes + count * picture.area() * 8; bytes > limits::memory_budget) {
        fail("{}: {} layers at a size of {}x{} would take {} MiB, and the limit is {}", subject, count, picture.width,
             picture.height, bytes >> 20, limits::memory_budget >> 20);
    }
}

} // namespace

Scene describe() {
    Table table{
        {.name = "method",
         .label = "Method",
         .kind = Kind::choice,
         .initial = "layers",
         .choices = {"layers", "post"},
         .choice_labels = {"each layer", "post-pass"},
         .effect = Effect::picture,
         .help = "Blur each layer, which is the right answer, or flatten them and run the post-pass of spheres"},
        {.name = "kernel",
         .label = "Kernel",
         .kind = Kind::choice,
         .initial = "gaussian",
         .choices = {"gaussian", "flash"},
         .effect = Effect::picture,
         .help = "For each layer: a Gaussian in linear light, or Flash's BlurFilter, a box on sRGB values. The "
                 "post-pass is always Gaussian"},
    };
    append_rows(table, focus_settings("10", "0.1"));
    append_rows(
        table,
        {
            {.name = "layer",
             .label = "Your layers",
             .kind = Kind::list,
             .max = limits::max_layers,
             .fields =
                 {{.name = "FILE", .label = "the file", .kind = Kind::path},
                  {.name = "POSITION", .label = "the position", .initial = "0.5", .min = 0, .max = 1, .clamps = true}},
             .separator = '@',
             .extensions = {".png", ".jpg", ".jpeg"},
             .effect = Effect::picture,
             .help = "A PNG or JPEG at a position from 0 (nearest) to 1, in place of the drawn layers"},
            {.name = "background",
             .label = "Background",
             .kind = Kind::colour,
             .initial = "0e1118",
             .effect = Effect::picture,
             .place = Place::more,
             .help = "Behind all layers"},
        });
    return {
        .name = "layers",
        .summary = "Each layer blurs by its distance from the focus; click to hold the focus, or raise the blur.",
        .mouse_help = "Click or drag across the picture to set the focus",
        .table = with_common_settings(std::move(table)),
        .presets = {{"original",
                     "The Flash demo as it was",
                     {{"kernel", "flash"}, {"focus-timing", "frame"}, {"fps", "30"}}},
                    {"strong", "Four times the blur", {{"max-blur", "40"}}}},
        .compare_a = {{"method", "layers"}},
        .compare_b = {{"method", "post"}},
        .plot = {"Focus", {{"focus", "focus"}}},
        .simulate = [](const Settings& settings, const Loader& loader) -> std::unique_ptr<Simulation> {
            return std::make_unique<Layers>(settings, loader);
        },
    };
}

Layers::Layers(const Settings& settings, const Loader& loader) {
    const std::vector<Value>& items = settings.items("layer");
    for (const Value& item : items) {
        // A pipe can be read only once, so its size is not known beforehand.
        if (const std::string& path = item.items[0].text; !std::filesystem::is_other(path)) {
            file_bytes_ += read_image_size(path).area() * sizeof(Pixel);
            check_memory(file_bytes_, items.size(), settings.size("size"), path);
        }
    }
    for (const Value& item : items) {
        const std::string& path = item.items[0].text;
        loader.progress.report("Loading layers",
                               static_cast<double>(layers_.size()) / static_cast<double>(items.size()));
        layers_.push_back(
            {0, loader.store.get<Image>("image " + AssetStore::key_of(path), [&] { return read_image(path); })});
    }
    for (int i = 0; items.empty() && i < drawn_layer_count; ++i) {
        layers_.push_back({static_cast<double>(i) / drawn_layer_count, nullptr});
    }
}

void Layers::configure(const Settings& settings) {
    check_memory(file_bytes_, layers_.size(), settings.size("size"), "--size");
    const std::vector<Value>& items = settings.items("layer");
    for (std::size_t i = 0; i < items.size(); ++i) {
        layers_.at(i).position = items[i].items[1].number;
    }
    expected_ = {settings.number("expected-fps")};
    focus_.configure(settings);
}

Json Layers::readings() const {
    Json list = Json::array();
    for (const Layer& layer : layers_) {
        list.push_back({{"position", layer.position}, {"blur", lens().blur(layer.position)}});
    }
    return {{"focus", lens().focus}, {"layers", list}};
}

Json Layers::state() const {
    return {{"focus_run", focus_.run}};
}

void Layers::restore(const Json& state, const Frame& /*frame*/) {
    focus_.run = stored_number(state.at("focus_run"));
}

void Layers::handle(const Input& input, Settings& settings) const {
    if (input.type == Input::Type::click || input.type == Input::Type::drag) {
        const double across = static_cast<double>(input.place.x) / settings.size("size").width;
        settings.set_number("focus", std::round((across - axis_margin) / (1 - 2 * axis_margin) * 100) / 100);
    }
}

} // namespace framelab::layers
