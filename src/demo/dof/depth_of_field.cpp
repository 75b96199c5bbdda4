#include "demo/dof/depth_of_field.hpp"

namespace framelab {

DepthOfField::DepthOfField(Renderer& renderer)
    : renderer_(renderer), inspect_(renderer.device.program({.fragment = "dof/inspect.frag"})), plain_(renderer),
      tiled_(make_tiled_pass(renderer)) {}

PostPass& DepthOfField::pass_for(const PassOptions& options) {
    const bool wants_tiles = options.tiles == TileChoice::automatic ? on_software_ : options.tiles == TileChoice::on;
    return wants_tiles && options.quality == Quality::fast ? *tiled_ : plain_;
}

const gl::Target& DepthOfField::scene(Size size, const PassOptions& options) {
    return gl::sized(scene_, size, options.quality == Quality::reference ? gl::Format::rgba16f : gl::Format::rgba8);
}

void DepthOfField::apply(const PassOptions& options, const gl::Surface& picture) {
    if (options.view == PassView::picture) {
        pass_for(options).apply(scene_.value(), options, picture);
        return;
    }
    renderer_.device.begin({.program = inspect_, .target = picture, .inputs = {{"scene", scene_.value().texture()}}});
    set_lens(inspect_, options.lens, picture.size());
    inspect_.set("show_blur", options.view == PassView::blur);
    renderer_.device.fill();
}

} // namespace framelab
