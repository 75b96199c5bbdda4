#include "window/stage.hpp"

#include "engine/core/text.hpp"
#include "window/model/loading.hpp"

namespace framelab {
namespace {

/// A file's name, with its folder where the other side's file has the same name.
std::string name_beside(const Path& file, const Path& other) {
    return (file.filename() == other.filename() ? file.parent_path().filename() / file.filename() : file.filename())
        .string();
}

std::string caption_of(const Session& session, std::size_t index) {
    const Side& side = session.sides()[index];
    const Side& other = session.sides()[1 - index];
    std::vector<std::string> parts;
    for (const Setting* row : session.differences()) {
        const std::string& text = side.shown_settings()->text(row->name);
        const std::optional<double> number = row->kind != Kind::list ? parse_number(text) : std::nullopt;
        parts.push_back(row->name + ' ' +
                        (number                    ? fmt::format("{:.5g}", *number)
                         : row->kind == Kind::path ? name_beside(text, other.shown_settings()->text(row->name))
                                                   : text));
    }
    if (parts.empty()) {
        parts.push_back(side.picture ? name_beside(side.picture->path, other.picture ? other.picture->path : "")
                                     : side.run().scene().name);
    }
    if (const Run& run = side.run();
        !side.picture && run.has_reached({.at_end_of_trace = true}) && run.now() < session.time()) {
        parts.insert(parts.begin(), fmt::format("ended at {:.2f} s", in_seconds(run.now())));
    }
    return (index == 0 ? "A · " : "B · ") + join(parts, " · ");
}

} // namespace

Stage::Moment Stage::moment_of(const Playback& playback) {
    const Session& session = playback.session();
    Moment moment{.session = session.id(),
                  .time = session.time(),
                  .moving = playback.planned_length().has_value(),
                  .look = session.arrangement.look};
    for (const Side& side : session.sides()) {
        moment.settings.push_back(side.run().settings());
        moment.pictures.push_back(side.picture);
    }
    return moment;
}

bool Stage::is_stale(const Playback& playback, Size area) const {
    return area != area_ || density != density_shown_ || (is_preview() && !playback.planned_length()) ||
           shown_ != moment_of(playback);
}

bool Stage::is_preview() const {
    return std::any_of(sides_.begin(), sides_.end(),
                       [](const SidePicture& side) { return !side.uploaded && side.painter.is_preview(); });
}

void Stage::fit_sides(const Session& session) {
    while (sides_.size() < session.sides().size()) {
        sides_.emplace_back(renderer_);
    }
    if (!session.is_comparison() && sides_.size() > 1) {
        sides_.pop_back();
        sides_.front().uploaded.reset();
        sides_.front().painted.reset();
        panes_.reset();
    }
}

const gl::Target* Stage::picture() const {
    return sides_.size() > 1 ? (panes_ ? panes_->painted() : nullptr)
           : sides_.empty()  ? nullptr
                             : sides_.front().painter.picture();
}

View& Stage::view(const Session& session) {
    fit_sides(session);
    return sides_.at(session.arrangement.edited_side).painter.view_of(session.edited().run().scene());
}

CompareView& Stage::panes() {
    return panes_ ? *panes_ : panes_.emplace(renderer_);
}

void Stage::paint(Playback& playback, Size area, Occasion occasion) {
    const Session& session = playback.session();
    fit_sides(session);
    area_ = area;
    density_shown_ = density;
    auto options = session.sides().front().run().settings().as<PictureOptions>();
    options.density = session.keeps_size ? options.density : density;
    Size size = area;
    if (session.is_comparison()) {
        const Run& first = session.sides().front().run();
        panes().look = session.arrangement.look;
        size = panes().picture_size(area, options, sides_[0].painter.view_of(first.scene()).subject_shape(first));
    }
    size = session.keeps_size ? options.size : size;
    for (const Side& side : session.sides()) {
        size = side.picture ? side.picture->image.size : size;
    }
    // Before what may fail, so that a failure is not tried again at every turn.
    shown_ = moment_of(playback);
    playback.fit_pictures(size, options.density);
    shown_ = moment_of(playback);
    reading_.reset();
    if (session.is_comparison()) {
        paint_comparison(session, occasion);
    } else {
        sides_.front().painter.paint(session.edited().run(), occasion);
        reading_ = sides_.front().painter.reading(session.edited().run(), occasion);
    }
}

const Image& Stage::SidePicture::image() {
    if (!pixels) {
        pixels = read_picture(target());
    }
    return *pixels;
}

void Stage::paint_side(const Session& session, std::size_t side, Occasion occasion) {
    SidePicture& picture = sides_[side];
    const Run& run = session.sides()[side].run();
    const std::shared_ptr<const PictureFile>& file = session.sides()[side].picture;
    const CompareMode mode = session.arrangement.look.mode;
    occasion.moving = occasion.moving && !file;
    occasion.render_scale = occasion.moving ? occasion.render_scale : 1;
    // A file has its labels, so a run beside it keeps its own.
    occasion.bare = session.journals().size() == 2 && (mode == CompareMode::wipe || mode == CompareMode::difference ||
                                                       !picture.painter.view_of(run.scene()).is_diagram());
    const Moment moment = file ? Moment{.pictures = {file}}
                               : Moment{.session = session.id(),
                                        .time = run.now(),
                                        .moving = occasion.moving,
                                        .settings = {run.settings()},
                                        .bare = occasion.bare,
                                        .render_scale = occasion.render_scale};
    if (picture.painted == moment && (file || !(picture.painter.is_preview() || occasion.before_play))) {
        return;
    }
    picture.uploaded.reset();
    picture.pixels.reset();
    picture.figures.clear();
    measured_.reset();
    if (file) {
        picture.uploaded.emplace(file->image.size, gl::Format::rgba8).texture().upload(file->image.pixels.data());
        picture.pixels = file->image;
        // Its own labels may be too small to read in a pane.
        if (const std::optional<Run> shot = run_in_screenshot(*file)) {
            picture.figures = picture.painter.figures(*shot, occasion);
        }
    } else {
        picture.painter.paint(run, occasion);
        picture.figures = picture.painter.figures(run, occasion);
    }
    picture.painted = moment;
}

void Stage::paint_comparison(const Session& session, Occasion occasion) {
    paint_side(session, 0, occasion);
    paint_side(session, 1, occasion);
    // Pixels are read back only once nothing moves, so that no frame waits for them.
    const bool still = (!occasion.moving || !session.planned_length()) && !is_preview();
    const auto picture_of = [&](std::size_t i) {
        const std::function<const Image&()> pixels = [this, i]() -> const Image& { return sides_[i].image(); };
        return CompareView::Picture{sides_[i].target(), still ? pixels : nullptr, caption_of(session, i),
                                    sides_[i].figures, sides_[i].uploaded.has_value()};
    };
    panes().paint(area_, session.edited().run().settings().as<PictureOptions>(), picture_of(0), picture_of(1),
                  footer(session, still));
}

CompareView::Footer Stage::footer(const Session& session, bool still) {
    std::vector<std::string> parts;
    if (!session.journals().empty()) {
        parts.push_back(fmt::format("{:.2f} s", in_seconds(session.time())));
    }
    if (session.arrangement.look.mode == CompareMode::difference) {
        parts.push_back(fmt::format("difference × {:.3g}", panes().look.gain));
    }
    if (still) {
        if (!measured_) {
            measured_ = difference(sides_[0].image(), sides_[1].image());
        }
        const std::string verdict = measured_->identical() ? "identical" : "only alpha differs";
        parts.push_back(measured_->psnr ? fmt::format("PSNR {:.2f} dB · SSIM {:.4f}", *measured_->psnr, measured_->ssim)
                                        : verdict);
    }
    // Where things move differently, the figures tell the story, and a measure of pixels says little.
    const bool motion_differs =
        std::ranges::any_of(session.differences(), [](const Setting* row) { return row->effect >= Effect::motion; });
    return {join(parts, " · "), motion_differs};
}

} // namespace framelab
