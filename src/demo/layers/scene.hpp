// The settings of `layers`, the scene of flat pictures at several depths.
#pragma once

#include "engine/run/scene.hpp"

namespace framelab::layers {

enum class Method { layers, post };
enum class Kernel { gaussian, flash };

struct LayerFile {
    std::string path;
    double position = 0;
    std::optional<double> given_position; ///< where that was out of range
};

inline void read_value(const Value& value, LayerFile& file) {
    file = {value.items[0].text, value.items[1].number, value.items[1].unclamped};
}

struct Options {
    Method method = Method::layers;
    Kernel kernel = Kernel::gaussian;
    std::vector<LayerFile> layers;
    std::uint32_t background = 0;
};

[[nodiscard]] Scene describe();
[[nodiscard]] std::unique_ptr<View> make_view(Renderer& renderer);

} // namespace framelab::layers
