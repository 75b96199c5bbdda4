#include "window/comparison.hpp"

#include "core/error.hpp"
#include "core/limits.hpp"
#include "core/text.hpp"

#include <algorithm>
#include <array>
#include <optional>

namespace framelab {

Comparison::Comparison(AssetStore& store, Renderer& renderer)
    : renderer_(&renderer), sides_{Side(store, renderer), Side(store, renderer)} {}

void Comparison::open(const Scene& scene, const Settings& settings) {
    // A log fixes the frames, so what is left to compare is what a game does with them.
    const bool by_policy = !settings.text("trace").empty() && settings.has("policy");
    const std::array<Assignments, 2> pair =
        by_policy ? std::array<Assignments, 2>{{{{"policy", "delta"}}, {{"policy", "smoothed"}}}}
                  : std::array{scene.compare_a, scene.compare_b};
    for (std::size_t i = 0; i < sides_.size(); ++i) {
        Settings own = settings;
        assign(own, {{"time", "auto"},
                     {"frames", "auto"},
                     {"fps", settings.number_if_any("fps") ? settings.text("fps") : "60"}});
        assign(own, pair[i]);
        sides_[i].live.open(scene, own, {});
    }
    time_ = {};
}

void Comparison::restore(const std::vector<Recipe>& recipes) {
    for (std::size_t i = 0; i < sides_.size(); ++i) {
        sides_[i].live.open(*recipes[i].scene, recipes[i].settings, start_of(recipes[i]));
    }
    time_ = std::max(recipes[0].time, recipes[1].time);
    kept_size_ = recipes[0].settings.size("size");
}

void Comparison::wait() {
    for (Side& side : sides_) {
        side.live.wait();
    }
}

void Comparison::show_file(std::size_t side, const Path& path, Image image) {
    const Side& other = sides_[1 - side];
    const auto [width, height] = image.size;
    if (other.file.empty() &&
        (std::min(width, height) < limits::min_side || std::max(width, height) > limits::max_side) &&
        other.live.run() != nullptr) {
        fail("{} is {}x{}, and a run can be drawn beside it only at {} to {} a side", path.string(), width, height,
             limits::min_side, limits::max_side);
    }
    if (!other.file.empty() && other.picture().size() != image.size) {
        fail("{} is {}x{} and {} is {}x{}: only pictures of one size can be compared", path.string(), width, height,
             other.file.string(), other.picture().size().width, other.picture().size().height);
    }
    gl::Target target(image.size, gl::Format::rgba8);
    target.texture().upload(image.pixels.data());
    sides_[side].file_picture = std::move(target);
    sides_[side].file = path;
    sides_[side].pixels = std::move(image);
    measured_.reset();
}

void Comparison::show_run(std::size_t side) {
    sides_[side].file.clear();
    sides_[side].file_picture.reset();
    sides_[side].painted.reset();
    seek(time_);
}

void Comparison::edit(const Settings& settings, bool paused) {
    LiveRun& live = sides_[edited_side].live;
    if (!settings.number_if_any("fps")) {
        fail("Compare runs on virtual clocks, which need a frame rate");
    }
    const bool moves = settings.effect_since(live.settings()) >= Effect::motion;
    live.edit(settings);
    if (moves) {
        // Paused, both come back to the same moment, so that the change can be seen.
        seek(paused ? time_ : 0ns);
    }
}

void Comparison::seek(Duration time) {
    time_ = time;
    for (Side& side : sides_) {
        side.live.open(side.live.scene(), side.live.settings(), {.advance = {.time = time, .at_end_of_log = true}});
    }
}

/// As a setting of both runs, so that it is still there when they run again.
void Comparison::hitch_now() {
    for (Side& side : sides_) {
        Settings settings = side.live.settings();
        settings.append("hitch", fmt::format("{:.3f}:{}", in_seconds(time_ + 1ms), settings.text("hitch-length")));
        side.live.edit(settings);
    }
}

bool Comparison::poll() {
    bool any = false;
    for (Side& side : sides_) {
        if (side.live.poll()) {
            side.painted.reset();
            any = true;
        }
    }
    return any;
}

std::optional<Progress::Stage> Comparison::loading() const {
    return sides_[0].live.loading() ? sides_[0].live.loading() : sides_[1].live.loading();
}

Pacer::Options Comparison::pacing() {
    return {.choice = ClockChoice::simulated, .playback = sides_[edited_side].live.settings().number("playback")};
}

std::optional<Duration> Comparison::planned_length() const {
    std::optional<Duration> soonest;
    for (const Side& side : sides_) {
        if (const Run* run = side.run(); run != nullptr && !loading() && !run->has_reached({.at_end_of_log = true})) {
            soonest = std::min(soonest.value_or(Duration::max()),
                               std::max(run->frame().time + run->planned_length() - time_, 1ns));
        }
    }
    return soonest;
}

void Comparison::step(std::optional<Duration> /*measured*/) {
    time_ += planned_length().value_or(0ns);
    kept_size_.reset();
    Progress unseen;
    for (Side& side : sides_) {
        if (Run* run = side.run()) {
            run->advance({.time = time_, .at_end_of_log = true}, unseen);
        }
    }
}

void Comparison::step_to_shared_frame() {
    const auto shared = [&] {
        return std::all_of(sides_.begin(), sides_.end(), [&](const Side& side) {
            return side.run() == nullptr || side.run()->frame().time == time_;
        });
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

void Comparison::update_picture(Side& side, Size size) {
    Run* run = side.run();
    if (run == nullptr) {
        return;
    }
    Settings settings = run->settings();
    settings.set_size("size", size);
    if (std::pair state(run->frame().index, settings); side.painted != state) {
        run->apply(settings);
        side.painter.paint(*run);
        side.painted = std::move(state);
        side.pixels.reset();
        measured_.reset();
    }
}

std::vector<std::string> Comparison::differences() const {
    if (!sides_[0].file.empty() || !sides_[1].file.empty()) {
        return {};
    }
    std::vector<std::string> names = sides_[0].live.settings().differences(sides_[1].live.settings());
    std::erase_if(names, [](const std::string& name) { return name == "time" || name == "size"; });
    return names;
}

std::string Comparison::caption_of(std::size_t side) const {
    std::vector<std::string> parts{side == 0 ? "A" : "B"};
    if (!sides_[side].file.empty()) {
        parts.push_back(sides_[side].file.filename());
    } else if (differences().empty()) {
        parts.push_back(sides_[side].live.scene().name);
    }
    for (const std::string& name : differences()) {
        parts.push_back(name + ' ' + shell_quoted(sides_[side].live.settings().text(name)));
    }
    return join(parts, " · ");
}

std::string Comparison::footer(bool paused) {
    std::vector<std::string> parts;
    if (sides_[0].run() != nullptr || sides_[1].run() != nullptr) {
        parts.push_back(fmt::format("{:.2f} s", in_seconds(time_)));
    }
    if (view.mode == CompareView::Mode::difference) {
        parts.push_back(fmt::format("difference × {:.3g}", view.gain));
    }
    if (paused || !planned_length()) {
        if (!measured_) {
            measured_ = difference(sides_[0].image(), sides_[1].image());
        }
        const std::string verdict = measured_->identical() ? "identical" : "only alpha differs";
        parts.push_back(measured_->psnr ? fmt::format("PSNR {:.2f} dB · SSIM {:.4f}", *measured_->psnr, measured_->ssim)
                                        : verdict);
    }
    return join(parts, " · ");
}

const gl::Target& Comparison::paint(Size area, bool paused) {
    Size size = kept_size_.value_or(view.picture_size(area));
    for (const Side& side : sides_) {
        size = side.file.empty() ? size : side.picture().size();
    }
    for (Side& side : sides_) {
        update_picture(side, size);
    }
    if (sides_[0].picture().size() != sides_[1].picture().size()) {
        fail("a run cannot be drawn at {}x{}, the size of the file beside it", size.width, size.height);
    }
    const auto picture_of = [&](std::size_t i) {
        return CompareView::Picture{sides_[i].picture(), [this, i]() -> const Image& { return sides_[i].image(); },
                                    caption_of(i), !sides_[i].file.empty()};
    };
    return view.paint(*renderer_, area, picture_of(0), picture_of(1), footer(paused));
}

Image Comparison::screenshot() {
    Image image = read_picture(view.painted());
    if (sides_[0].run() != nullptr && sides_[1].run() != nullptr) {
        image.recipe = print_recipes({recipe_at_present(*sides_[0].run()), recipe_at_present(*sides_[1].run())});
    }
    return image;
}

std::string Comparison::command() const {
    std::string shots;
    std::string diff = "framelab diff";
    for (const Side& side : sides_) {
        const std::string name = &side == sides_.data() ? "a.png" : "b.png";
        if (const Run* run = side.run()) {
            shots +=
                fmt::format("framelab shot {} -o {} && ", command_words(run->scene(), settings_at_present(*run)), name);
        }
        diff += ' ' + (side.file.empty() ? name : shell_quoted(std::filesystem::absolute(side.file).string()));
    }
    return shots + diff + " --show";
}

} // namespace framelab
