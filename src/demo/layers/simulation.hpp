// What moves in `layers`, and the pictures that it has loaded.
#pragma once

#include "demo/dof/focus_control.hpp"
#include "demo/layers/scene.hpp"
#include "engine/image/image.hpp"

#include <memory>
#include <optional>

namespace framelab::layers {

constexpr int drawn_layer_count = 5;

struct Layer {
    double position = 0;
    std::shared_ptr<const Image> image; ///< none for a layer that is drawn in code
    bool operator==(const Layer&) const = default;
};

class Layers final : public CopyableSimulation<Layers> {
public:
    Layers(const Settings& settings, const Loader& loader);

    void configure(const Settings& settings) override;
    void step(const Frame& frame) override { focus_.step(frame.delta); }
    [[nodiscard]] std::vector<double> plotted() const override { return {lens().focus}; }
    [[nodiscard]] Json readings() const override;
    void archive(const Archive& state, const Frame& frame) override;
    void add_to(Footprint& footprint) const override {
        for (const Layer& layer : layers_) {
            footprint[layer.image.get()] = layer.image ? std::span(layer.image->pixels).size_bytes() : 0;
        }
    }
    [[nodiscard]] std::vector<std::string> notes() const override { return notes_; }
    [[nodiscard]] std::optional<double> present_value(const Setting& row) const override {
        return focus_.present_value(row);
    }

    /// The layers, in the order in which they were given.
    [[nodiscard]] const std::vector<Layer>& layers() const { return layers_; }
    [[nodiscard]] Lens lens() const { return focus_.lens(); }

    [[nodiscard]] PassOptions pass() const { return focus_.pass(); }

private:
    std::vector<Layer> layers_;
    std::size_t file_bytes_ = 0;
    FocusControl focus_;
    std::vector<std::string> notes_;
};

} // namespace framelab::layers
