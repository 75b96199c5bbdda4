#include "window/comparison.hpp"

#include "core/error.hpp"
#include "core/limits.hpp"
#include "core/text.hpp"
#include "scenes/catalog.hpp"

namespace framelab {
namespace {

Assignments first_contrast(const Scene& scene, const Settings& settings) {
    for (const Assignments& contrast : scene.contrasts) {
        const Setting& row = settings.row(contrast.front().first);
        if (!settings.matches(contrast) && (row.applies == nullptr || row.applies(settings))) {
            return contrast;
        }
    }
    return {};
}

std::optional<Settings> settings_in(const Image& image) {
    try {
        return parse_saved_runs(image.saved_runs, find_scene).front().settings;
    } catch (const Error&) {
        return std::nullopt; // The pixels can be compared all the same.
    }
}

} // namespace

Comparison::Comparison(const Track& a, const Track& b, Renderer& renderer)
    : renderer_(&renderer), sides_{Side(a, renderer), Side(b, renderer)}, panes_(renderer) {}

std::unique_ptr<Player> Comparison::copy() const {
    auto twin = std::make_unique<Comparison>(sides_[0].track, sides_[1].track, *renderer_);
    twin->panes_.look_as(panes_);
    for (std::size_t i = 0; i < sides_.size(); ++i) {
        if (!sides_[i].is_run()) {
            twin->show_file(i, sides_[i].file, sides_[i].pixels.value());
        }
    }
    return twin;
}

void Comparison::open(const Scene& scene, const Settings& settings) {
    Settings own = settings;
    end_at(own, std::nullopt);
    if (!has_frames_of_its_own(own)) {
        own.set(&FrameOptions::cap, 60.0);
    }
    suggestion_ = first_contrast(scene, own);
    Settings other = own;
    other.assign(suggestion_);
    open(scene, own, other);
}

void Comparison::open(const Scene& scene, const Settings& side_a, const Settings& side_b) {
    sides_[0].track.open(scene, side_a, {});
    sides_[1].track.open(scene, side_b, {});
    time_ = {};
}

void Comparison::restore(const std::vector<SavedRun>& saved_runs) {
    for (std::size_t i = 0; i < sides_.size(); ++i) {
        sides_[i].track.open(*saved_runs[i].scene, saved_runs[i].settings, Track::Start::of(saved_runs[i]));
    }
    time_ = std::max(saved_runs[0].time, saved_runs[1].time);
    kept_size_ = saved_runs[0].settings.as<PictureOptions>().size;
}

void Comparison::wait() {
    for (Side& side : sides_) {
        side.track.wait();
    }
}

void Comparison::show_file(std::size_t side, const Path& path, Image image) {
    const Side& other = sides_[1 - side];
    const auto [width, height] = image.size;
    if (other.is_run() && (std::min(width, height) < limits::min_side || std::max(width, height) > limits::max_side)) {
        fail("{} is {}x{}, and a run can be drawn beside it only at {} to {} a side", path.string(), width, height,
             limits::min_side, limits::max_side);
    }
    if (!other.is_run() && other.picture().size() != image.size) {
        fail("{} is {}x{} and {} is {}x{}: only pictures of one size can be compared", path.string(), width, height,
             other.file.string(), other.picture().size().width, other.picture().size().height);
    }
    gl::Target target(image.size, gl::Format::rgba8);
    target.texture().upload(image.pixels.data());
    sides_[side].file_picture = std::move(target);
    sides_[side].file = path;
    sides_[side].file_settings = settings_in(image);
    sides_[side].pixels = std::move(image);
    measured_.reset();
}

void Comparison::show_run(std::size_t side) {
    sides_[side].file.clear();
    sides_[side].file_picture.reset();
    sides_[side].painted.reset();
    run_again(time_);
}

std::vector<Journal*> Comparison::journals() {
    std::vector<Journal*> all;
    for (Side& side : sides_) {
        if (side.is_run()) {
            all.push_back(&side.track.journal());
        }
    }
    return all;
}

void Comparison::edit(const Settings& settings, bool paused) {
    if (!has_frames_of_its_own(settings)) {
        fail("Compare runs on virtual clocks, which need a frame rate");
    }
    Track& track = sides_[edited_side_].track;
    const Settings before = track.settings();
    track.edit(settings);

    Track& other = sides_[1 - edited_side_].track;
    Settings shared = other.settings();
    for (const Setting* row : settings.differences(before)) {
        if (belongs_to_window(*row)) {
            shared.set_words(*row, settings.words(*row));
        }
    }
    other.edit(shared);

    // A second file is the contrast that the user wants, so the suggested one goes.
    if (Settings b = sides_[1].track.settings(); settings.files() != before.files() && b.matches(suggestion_)) {
        for (const auto& [name, text] : std::exchange(suggestion_, {})) {
            b.set_words(b.row(name), sides_[0].track.settings().words(b.row(name)));
        }
        sides_[1].track.edit(b);
    }
    if (settings.effect_since(before) >= Effect::motion) {
        // Paused, both come back to the same moment, so that the change can be seen.
        run_again(paused ? time_ : 0ns);
    }
}

void Comparison::run_again(Duration time) {
    time_ = time;
    for (Side& side : sides_) {
        side.track.open(side.track.scene(), side.track.settings(), {.advance = {.time = time, .at_end_of_log = true}});
    }
}

void Comparison::seek(Duration time) {
    for (const Journal* journal : journals()) {
        time = std::max(time, journal->entry(journal->first()).time);
    }
    time_ = {};
    for (Journal* journal : journals()) {
        journal->seek(journal->frame_at(time));
        time_ = std::max(time_, journal->run().frame().time);
    }
    for (Journal* journal : journals()) {
        journal->wait_until(time_);
    }
}

void Comparison::seek_exactly(Duration time) {
    seek(time);
    for (Journal* journal : journals()) {
        journal->wait_until(time);
        time_ = std::max(time_, journal->run().now());
    }
}

void Comparison::step_frame() {
    const auto frames = [&] { return sides_[0].track.journal().present() + sides_[1].track.journal().present(); };
    for (const std::int64_t before = frames(); frames() == before && planned_length();) {
        step({});
    }
}

/// As a setting of both runs, so that it is still there when they run again.
void Comparison::hitch_now() {
    for (Side& side : sides_) {
        Settings settings = side.track.settings();
        settings.append(settings[&FrameOptions::hitches],
                        fmt::format("{:.3f}:{}", in_seconds(time_ + 1ms),
                                    in_milliseconds(settings.as<FrameOptions>().hitch_length)));
        side.track.edit(settings);
    }
}

bool Comparison::poll() {
    bool any = false;
    for (Side& side : sides_) {
        if (side.track.poll()) {
            side.painted.reset();
            any = true;
        }
    }
    return any;
}

std::optional<Progress::Stage> Comparison::loading() const {
    return sides_[0].track.loading() ? sides_[0].track.loading() : sides_[1].track.loading();
}

Pacer::Options Comparison::pacing() {
    return {.playback = sides_[edited_side_].track.settings().as<PlayOptions>().playback, .exact = true};
}

std::optional<Duration> Comparison::planned_length() const {
    std::optional<Duration> soonest;
    for (const Side& side : sides_) {
        if (const Journal& journal = side.track.journal();
            side.is_run() && !loading() && !journal.run().has_reached({.at_end_of_log = true})) {
            soonest = std::min(soonest.value_or(Duration::max()), until_next_picture(journal, time_));
        }
    }
    return soonest;
}

void Comparison::step(Duration /*length*/) {
    time_ += planned_length().value_or(0ns);
    kept_size_.reset();
    for (Journal* journal : journals()) {
        play_until(*journal, time_);
    }
}

void Comparison::step_to_shared_frame() {
    const auto shared = [&] {
        return std::all_of(sides_.begin(), sides_.end(),
                           [&](const Side& side) { return !side.is_run() || side.track.run().frame().time == time_; });
    };
    for (const Duration end = time_ + 200ms; !shared() && time_ + planned_length().value_or(1h) <= end;) {
        step({});
    }
}

const Image& Comparison::Side::image() {
    if (!pixels) {
        pixels = read_picture(picture());
    }
    return *pixels;
}

void Comparison::update_picture(Side& side, Size size, Occasion occasion) {
    if (!side.is_run()) {
        return;
    }
    const Run& run = side.track.run();
    Settings settings = run.settings();
    settings.set(&PictureOptions::size, size);
    if (std::tuple state(run.now(), occasion.moving, settings); side.painted != state || side.is_preview()) {
        side.track.journal().apply(settings);
        side.painter.paint(run, occasion);
        side.painted = std::move(state);
        side.pixels.reset();
        measured_.reset();
    }
}

std::vector<const Setting*> Comparison::differences() const {
    if (sides_[0].settings() == nullptr || sides_[1].settings() == nullptr) {
        return {};
    }
    std::vector<const Setting*> rows = sides_[0].settings()->differences(*sides_[1].settings());
    const bool both_files = !sides_[0].is_run() && !sides_[1].is_run();
    std::erase_if(rows, [&](const Setting* row) {
        return row->field.is(&PictureOptions::size) || (row->field.is(&FrameOptions::time) && !both_files);
    });
    return rows;
}

std::string Comparison::caption_of(std::size_t side) const {
    std::vector<std::string> parts{side == 0 ? "A" : "B"};
    for (const Setting* row : differences()) {
        const Value& value = sides_[side].settings()->value(*row);
        const bool is_number = row->kind != Kind::list && parse_number(value.text);
        parts.push_back(row->name + ' ' +
                        (is_number                 ? fmt::format("{:.5g}", *parse_number(value.text))
                         : row->kind == Kind::path ? Path(value.text).filename().string()
                                                   : value.text));
    }
    if (parts.size() == 1) {
        parts.push_back(sides_[side].is_run() ? sides_[side].track.scene().name
                                              : sides_[side].file.filename().string());
    }
    if (const Run& run = sides_[side].track.run();
        sides_[side].is_run() && run.has_reached({.at_end_of_log = true}) && run.now() < time_) {
        parts.insert(parts.begin() + 1, fmt::format("ended at {:.2f} s", in_seconds(run.now())));
    }
    return join(parts, " · ");
}

std::string Comparison::footer(bool still) {
    std::vector<std::string> parts;
    if (!journals().empty()) {
        parts.push_back(fmt::format("{:.2f} s", in_seconds(time_)));
    }
    if (panes_.mode == CompareView::Mode::difference) {
        parts.push_back(fmt::format("difference × {:.3g}", panes_.gain));
    }
    if (still) {
        if (!measured_) {
            measured_ = difference(sides_[0].image(), sides_[1].image());
        }
        const std::string verdict = measured_->identical() ? "identical" : "only alpha differs";
        parts.push_back(measured_->psnr ? fmt::format("PSNR {:.2f} dB · SSIM {:.4f}", *measured_->psnr, measured_->ssim)
                                        : verdict);
    }
    return join(parts, " · ");
}

void Comparison::paint(Size area, Occasion occasion) {
    const auto options = sides_[edited_side_].track.settings().as<PictureOptions>();
    Size size = kept_size_.value_or(panes_.picture_size(area, options.text_scale));
    for (const Side& side : sides_) {
        size = side.is_run() ? size : side.picture().size();
    }
    for (Side& side : sides_) {
        update_picture(side, size, occasion);
    }
    if (sides_[0].picture().size() != sides_[1].picture().size()) {
        fail("a run cannot be drawn at {}x{}, the size of the file beside it", size.width, size.height);
    }
    // Pixels are read back only once nothing moves, so that no frame waits for them.
    const bool still = (!occasion.moving || !planned_length()) && !is_preview();
    const auto picture_of = [&](std::size_t i) {
        const std::function<const Image&()> pixels = [this, i]() -> const Image& { return sides_[i].image(); };
        return CompareView::Picture{sides_[i].picture(), still ? pixels : nullptr, caption_of(i), !sides_[i].is_run()};
    };
    panes_.paint(area, options, picture_of(0), picture_of(1), footer(still));
}

std::string Comparison::saved() const {
    if (!sides_[0].is_run() || !sides_[1].is_run()) {
        return {};
    }
    return print_saved_runs({saved_at_present(sides_[0].track.run()), saved_at_present(sides_[1].track.run())});
}

std::string Comparison::command() const {
    std::string shots;
    std::string diff = "framelab diff";
    for (const Side& side : sides_) {
        const std::string name = &side == sides_.data() ? "a.png" : "b.png";
        if (const Run& run = side.track.run(); side.is_run()) {
            shots +=
                fmt::format("framelab shot {} -o {} && ", command_words(run.scene(), settings_at_present(run)), name);
        }
        diff += ' ' + (side.is_run() ? name : shell_quoted(std::filesystem::absolute(side.file).string()));
    }
    return shots + diff + " --show";
}

} // namespace framelab
