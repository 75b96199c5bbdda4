#include "engine/view/painter.hpp"

#include "engine/core/limits.hpp"

#include <fmt/format.h>

namespace framelab {

namespace {

/// What a simulated screen shows, where the whole picture is that screen.
std::vector<Strip> strips_of(const Run& run, const View& view) {
    const Pipeline* pipeline = run.pipeline();
    return pipeline != nullptr && !view.shows_screen_itself()
               ? pipeline->strips(pipeline->whole_scan_by(run.now()), run.now())
               : std::vector<Strip>();
}

Run newest_shown(const Run& run, const View& view) {
    const std::vector<Strip> strips = strips_of(run, view);
    return strips.empty() ? run : run.as_at(strips.back().frame);
}

void mark_strips(Canvas& canvas, const View& view, const std::vector<Strip>& strips, const std::vector<Run>& frames) {
    const Box bounds = canvas.bounds();
    for (std::size_t i = 0; strips.size() > 1 && i < strips.size(); ++i) {
        const auto top = static_cast<float>(strips[i].top);
        const float bottom = i + 1 < strips.size() ? static_cast<float>(strips[i + 1].top) : 1;
        view.mark_strip(frames[i], canvas, {0, top * bounds.height, bounds.width, (bottom - top) * bounds.height});
    }
}

void mark_tears(Canvas& canvas, const std::vector<Strip>& strips) {
    const Box bounds = canvas.bounds();
    for (std::size_t i = 1; i < strips.size(); ++i) {
        for (const float side : {0.0F, 1.0F}) {
            const Point edge = bounds.at(side, static_cast<float>(strips[i].top));
            canvas.polygon({edge + Point(0, -5), edge + Point(side == 0 ? 11 : -11, 0), edge + Point(0, 5)},
                           palette::notice);
        }
        const float y = bounds.at(0, static_cast<float>(strips[i].top)).y;
        canvas.line({0, y}, {bounds.width, y}, palette::notice.faded(0.45F));
        if (strips.size() < 12 && y > 100 && y < bounds.height - 48) {
            canvas.tag({13, y - 10},
                       fmt::format("tear: frame {} above, {} below", strips[i - 1].frame, strips[i].frame),
                       {.font = Font::small, .colour = palette::notice});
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
    const std::vector<Strip> strips = strips_of(run, view);
    std::vector<Run> frames;
    frames.reserve(strips.size());
    for (const Strip& strip : strips) {
        frames.push_back(run.as_at(strip.frame));
    }
    const Run& newest = frames.empty() ? run : frames.back();
    if (strips.size() > 1) {
        draw_strips(strips, frames, occasion);
    } else {
        draw_scene(newest, picture, occasion);
    }
    if (options.overlay) {
        Canvas canvas = view.canvas_for(run, *renderer_, picture);
        view.mark(newest, canvas);
        if (!occasion.bare) {
            mark_strips(canvas, view, strips, frames);
            mark_tears(canvas, strips);
            view.annotate(newest, canvas, occasion);
        }
        canvas.flush();
    }
    return picture;
}

std::vector<Figure> Painter::figures(const Run& run, Occasion occasion) {
    const View& view = view_of(run.scene());
    const Run shown = newest_shown(run, view);
    std::vector<Figure> all = view.figures(shown, occasion);
    if (const std::optional<Duration> lag = shown.lag()) {
        all.push_back({fmt::format("lag {:.0f} ms", in_milliseconds(*lag)), palette::notice});
    }
    return all;
}

Reading Painter::reading(const Run& run, Occasion occasion) {
    const View& view = view_of(run.scene());
    return view.reading(newest_shown(run, view), occasion);
}

void Painter::draw_scene(const Run& run, const gl::Target& picture, Occasion occasion) {
    if (occasion.render_scale >= 1 || view_->is_diagram()) {
        view_->draw(run, picture, occasion);
        return;
    }
    const glm::ivec2 pixels = glm::max(
        glm::ivec2(glm::ceil(glm::dvec2(gl::as_vector(picture.size())) * occasion.render_scale)), limits::min_side);
    Run smaller = run;
    smaller.set_picture_size({pixels.x, pixels.y});
    const gl::Target& scaled = gl::sized(scaled_, {pixels.x, pixels.y}, gl::Format::rgba8);
    view_->draw(smaller, scaled, occasion);
    scaled.copy_to(picture);
}

void Painter::draw_strips(const std::vector<Strip>& strips, const std::vector<Run>& frames, Occasion occasion) {
    const gl::Target& picture = picture_.value();
    const int height = picture.size().height;
    const auto row_of = [&](std::size_t strip) {
        return strip < strips.size() ? static_cast<int>(std::lround(strips[strip].top * height)) : height;
    };
    // A preview improves only if the same thing is drawn again, which among strips it never is.
    occasion.live = occasion.live && occasion.moving;
    const gl::Target& scratch = gl::sized(strip_, picture.size(), gl::Format::rgba8);
    const int margin = view_->reach(frames.back());
    for (std::size_t i = 0; i < strips.size(); ++i) {
        if (row_of(i) < row_of(i + 1)) {
            const gl::RowClip with_margin(
                {std::max(row_of(i) - margin, 0), std::min(row_of(i + 1) + margin, height), height});
            draw_scene(frames[i], scratch, occasion);
            const gl::RowClip exactly({row_of(i), row_of(i + 1), height});
            scratch.copy_to(picture);
        }
    }
}

} // namespace framelab
