#pragma once

#include "demo/dof/pass_options.hpp"
#include "engine/render/renderer.hpp"

namespace framelab {

/// Blurs each pixel of a scene by its distance from the focus.
class PostPass {
public:
    virtual ~PostPass() = default;

    /// `scene` holds sRGB colour, and in alpha each pixel's position from 0, nearest, to 1.
    virtual void apply(const gl::Target& scene, const PassOptions& options, const gl::Surface& picture) = 0;
};

/// The pass in dof/tiled/, which is tuned for software renderers.
[[nodiscard]] std::unique_ptr<PostPass> make_tiled_pass(Renderer& renderer);

} // namespace framelab
