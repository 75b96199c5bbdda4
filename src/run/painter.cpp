#include "run/painter.hpp"

namespace framelab {

View& Painter::view_of(const Scene& scene) {
    if (scene_ != &scene) {
        view_ = scene.make_view(*renderer_);
        scene_ = &scene;
    }
    return *view_;
}

const gl::Target& Painter::paint(const Run& run, Effort effort) {
    View& view = view_of(run.scene());
    const auto options = run.settings().as<PictureOptions>();
    const gl::Target& picture = gl::sized(picture_, options.size, gl::Format::rgba8);
    view.draw(run, picture, effort);
    if (options.overlay) {
        Canvas canvas = view.canvas_for(run, *renderer_, picture);
        view.annotate(run, canvas);
        canvas.flush();
    }
    return picture;
}

} // namespace framelab
