#include "view/painter.hpp"

namespace framelab {

namespace {

void mark_tears(Canvas& canvas, const std::vector<Strip>& strips) {
    const Box bounds = canvas.bounds();
    for (std::size_t i = 1; i < strips.size(); ++i) {
        for (const float side : {0.0F, 1.0F}) {
            const Point edge = bounds.at(side, static_cast<float>(strips[i].top));
            canvas.polygon({edge + Point(0, -5), edge + Point(side == 0 ? 11 : -11, 0), edge + Point(0, 5)},
                           palette::notice);
        }
        if (const float y = bounds.at(0, static_cast<float>(strips[i].top)).y;
            strips.size() < 12 && y > 100 && y < bounds.height - 48) {
            canvas.tag({13, y - 10}, "tear", {.font = Font::small, .colour = palette::notice});
        }
    }
}

} // namespace

View& Painter::view_of(const Scene& scene) {
    if (scene_ != &scene) {
        view_ = scene.make_view(*renderer_);
        scene_ = &scene;
    }
    return *view_;
}

const gl::Target& Painter::paint(const Run& run, Occasion occasion) {
    View& view = view_of(run.scene());
    painted_ = &run.scene();
    const auto options = run.settings().as<PictureOptions>();
    const gl::Target& picture = gl::sized(picture_, options.size, gl::Format::rgba8);
    std::vector<Strip> strips;
    std::optional<Run> shown;
    if (const Pipeline* pipeline = run.pipeline(); pipeline != nullptr && !view.shows_screen_itself()) {
        strips = pipeline->strips(pipeline->whole_scan_by(run.now()), run.now());
        shown = draw_strips(run, strips, occasion);
    } else {
        view.draw(run, picture, occasion);
    }
    if (options.overlay) {
        Canvas canvas = view.canvas_for(run, *renderer_, picture);
        view.annotate(shown ? *shown : run, canvas);
        mark_tears(canvas, strips);
        canvas.flush();
    }
    return picture;
}

Run Painter::draw_strips(const Run& run, const std::vector<Strip>& strips, Occasion occasion) {
    const gl::Target& picture = picture_.value();
    const int height = picture.size().height;
    const auto row_of = [&](std::size_t strip) {
        return strip < strips.size() ? static_cast<int>(std::lround(strips[strip].top * height)) : height;
    };
    Run past = run.as_at(strips.back().frame);
    if (strips.size() == 1) {
        view_->draw(past, picture, occasion);
        return past;
    }
    // A preview improves only if the same thing is drawn again, which among strips it never is.
    occasion.live = occasion.live && occasion.moving;
    const gl::Target& scratch = gl::sized(strip_, picture.size(), gl::Format::rgba8);
    const int margin = view_->reach(run);
    for (std::size_t i = 0; i < strips.size(); ++i) {
        if (row_of(i) < row_of(i + 1)) {
            const gl::RowClip with_margin(
                {std::max(row_of(i) - margin, 0), std::min(row_of(i + 1) + margin, height), height});
            view_->draw(run.as_at(strips[i].frame), scratch, occasion);
            const gl::RowClip exactly({row_of(i), row_of(i + 1), height});
            scratch.copy_to(picture);
        }
    }
    return past;
}

} // namespace framelab
