#include "demo/layers/simulation.hpp"

#include "engine/core/error.hpp"
#include "engine/core/limits.hpp"
#include "engine/run/archive.hpp"

#include <nlohmann/json.hpp>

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

Layers::Layers(const Settings& settings, const Loader& loader) {
    const std::vector<LayerFile> items = settings.as<Options>().layers;
    for (const auto& [path, position, given] : items) {
        // A pipe can be read only once, so its size is not known beforehand.
        if (!std::filesystem::is_other(path)) {
            file_bytes_ += read_image_size(path).area() * sizeof(Pixel);
            check_memory(file_bytes_, items.size(), settings.as<PictureOptions>().size, path);
        }
        if (given) {
            notes_.push_back(
                fmt::format("{}: a position runs from 0 to 1, so {} is taken as {}", path, *given, position));
        }
    }
    for (const LayerFile& item : items) {
        const std::string& path = item.path;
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
    check_memory(file_bytes_, layers_.size(), settings.as<PictureOptions>().size, "--size");
    for (std::size_t i = 0; const LayerFile& file : settings.as<Options>().layers) {
        layers_.at(i++).position = file.position;
    }
    focus_.options = settings.as<FocusOptions>();
}

Json Layers::readings() const {
    Json list = Json::array();
    for (const Layer& layer : layers_) {
        list.push_back({{"position", layer.position}, {"blur", lens().blur(layer.position)}});
    }
    return {{"focus", lens().focus}, {"layers", list}};
}

void Layers::archive(const Archive& state, const Frame& /*frame*/) {
    state["focus_run"].value(focus_.angle);
}

} // namespace framelab::layers
