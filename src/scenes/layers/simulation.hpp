#pragma once

#include "image/image.hpp"
#include "scenes/focus_control.hpp"
#include "scenes/scene.hpp"

#include <memory>
#include <optional>

namespace framelab::layers {

[[nodiscard]] Scene describe();

constexpr int drawn_layer_count = 5;
/// The depth axis spans the picture but for this share at either side, in the overlay and for the mouse.
constexpr double axis_margin = 0.11;

struct Layer {
    double position = 0;
    std::shared_ptr<const Image> image; ///< none for a layer that is drawn in code
    bool operator==(const Layer&) const = default;
};

class Layers final : public Simulation {
public:
    Layers(const Settings& settings, const Loader& loader);

    void configure(const Settings& settings) override;
    void step(const Frame& frame) override { focus_.step(in_seconds(frame.delta) * expected_.value); }
    [[nodiscard]] Json readings() const override;
    [[nodiscard]] Json state() const override;
    void restore(const Json& state, const Frame& frame) override;
    void handle(const Input& input, Settings& settings) const override;
    [[nodiscard]] std::optional<double> focus() const override { return lens().focus; }

    /// In the order in which they were given.
    [[nodiscard]] const std::vector<Layer>& layers() const { return layers_; }
    [[nodiscard]] Lens lens() const { return focus_.lens(); }

private:
    std::vector<Layer> layers_;
    std::size_t file_bytes_ = 0;
    FocusControl focus_;
    Hertz expected_{};
};

} // namespace framelab::layers
