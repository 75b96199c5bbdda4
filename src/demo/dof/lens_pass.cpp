#include "demo/dof/lens_pass.hpp"

#include "engine/platform/signals.hpp"

namespace framelab {

LensPass::LensPass(Renderer& renderer)
    : renderer_(renderer), add_(renderer.device.program({.fragment = "dof/add_view.frag"})) {}

void LensPass::average(int count, const std::function<void(int, const gl::Target&)>& draw, gl::Format format,
                       const gl::Surface& picture) {
    const gl::Target& view = gl::sized(view_, picture.size(), format);
    gl::Target& sum = gl::sized(sum_, picture.size(), gl::Format::rgba32f);
    gl::Target& next_sum = gl::sized(next_sum_, picture.size(), gl::Format::rgba32f);
    if (views_ == 0) {
        sum.clear({});
    }
    for (; views_ < count; ++views_) {
        draw(views_, view);
        renderer_.device.begin(
            {.program = add_, .target = next_sum, .inputs = {{"view", view.texture()}, {"sum", sum.texture()}}});
        renderer_.device.fill();
        std::swap(sum, next_sum);
    }
    renderer_.encode(sum.texture(), picture);
}

} // namespace framelab
