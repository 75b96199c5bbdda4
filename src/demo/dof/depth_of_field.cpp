#include "demo/dof/depth_of_field.hpp"

namespace framelab {

DepthOfField::DepthOfField(Renderer& renderer)
    : renderer_(renderer), inspect_(renderer.device.program({.fragment = "dof/inspect.frag"})), plain_(renderer),
      tiled_(make_tiled_pass(renderer)) {}

const gl::Target& DepthOfField::scene(Size size, const PassOptions& options) {
    return gl::sized(scene_, size, scene_format(options.quality == Quality::reference || options.has_highlights));
}

void DepthOfField::apply(const PassOptions& options, const gl::Surface& picture, std::span<const Rect> changed) {
    if (options.view == PassView::picture) {
        (uses_tiles(options, on_software_) ? *tiled_ : plain_).apply(scene_.value(), options, picture, changed);
        return;
    }
    renderer_.device.begin({.program = inspect_, .target = picture, .inputs = {{"scene", scene_.value().texture()}}});
    set_lens(inspect_, options.lens, picture.size());
    inspect_.set("show_blur", options.view == PassView::blur);
    renderer_.device.fill();
}

} // namespace framelab
