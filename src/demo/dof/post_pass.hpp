#pragma once

#include "demo/dof/pass_options.hpp"
#include "engine/render/renderer.hpp"

namespace framelab {

/// Blurs each pixel of a scene by its distance from the focus.
class PostPass {
public:
    virtual ~PostPass() = default;

    /// `scene` holds sRGB colour, and in alpha each pixel's position from 0, nearest, to 1. Pixels outside
    /// `changed` may be left as they are.
    virtual void apply(const gl::Target& scene, const PassOptions& options, const gl::Surface& picture,
                       std::span<const Rect> changed) = 0;
};

/// Only floats can hold what is brighter than white.
[[nodiscard]] inline gl::Format scene_format(bool needs_floats) {
    return needs_floats ? gl::Format::rgba16f : gl::Format::rgba8;
}

/// Whether the options call for what is tuned for software renderers.
[[nodiscard]] inline bool uses_tiles(const PassOptions& options, bool on_software) {
    const bool is_wanted = options.tiles == TileChoice::automatic ? on_software : options.tiles == TileChoice::on;
    return is_wanted && options.quality == Quality::fast;
}

/// The pass in dof/tiled/, which is tuned for software renderers.
[[nodiscard]] std::unique_ptr<PostPass> make_tiled_pass(Renderer& renderer);

} // namespace framelab
