#include "render/dof/lens_pass.hpp"

#include "platform/signals.hpp"

namespace framelab {

LensPass::LensPass(Renderer& renderer)
    : renderer_(renderer), decode_(renderer.device.program({.fragment = "decode.frag"})) {}

void LensPass::average(int count, const std::function<void(int, const gl::Target&)>& draw, const gl::Surface& picture) {
    const gl::Target& view = gl::sized(view_, picture.size(), gl::Format::rgba8);
    const gl::Target& sum = gl::sized(sum_, picture.size(), gl::Format::rgba32f);
    if (views_ == 0) {
        sum.clear({});
    }
    for (; views_ < count; ++views_) {
        draw(views_, view);
        renderer_.device.begin(
            {.program = decode_, .target = sum, .inputs = {{"source", view.texture()}}, .blend = gl::Blend::add});
        renderer_.device.fill();
    }
    renderer_.encode(sum.texture(), picture);
}

} // namespace framelab
