#include "engine/session/session.hpp"

#include "engine/core/error.hpp"
#include "engine/core/limits.hpp"
#include "engine/image/resample.hpp"
#include "engine/run/archive.hpp"
#include "engine/run/saved_run.hpp"

#include <atomic>

namespace framelab {
namespace {

/// A log repeats only if the run was given a length.
bool has_ended(const Journal& journal) {
    const Run& run = journal.run();
    return !journal.is_replaying() &&
           run.has_reached({.at_end_of_trace = !run.options().time && !run.options().frames});
}

Duration next_frame_time(const Journal& journal) {
    return journal.run().frame().time + journal.planned_length();
}

/// The next frame, or on a simulated screen, the next refresh or the next step of slow motion.
Duration next_picture_time(const Journal& journal, Duration now) {
    const Duration next = next_frame_time(journal);
    const Pipeline* pipeline = journal.run().pipeline();
    if (pipeline == nullptr) {
        return next;
    }
    const double playback = journal.run().settings().as<PlayOptions>().playback;
    return std::min(
        {next, pipeline->next_change(now), playback < 1 ? now + scaled(Hertz{60}.period(), playback) : next});
}

void check_beside(const PictureFile& picture, const Side& other) {
    const auto [width, height] = picture.image.size;
    if (!other.picture && (std::min(width, height) < limits::min_side || std::max(width, height) > limits::max_side)) {
        fail("{} is {}x{}, and a run can be drawn beside it only at {} to {} a side", picture.path.string(), width,
             height, limits::min_side, limits::max_side);
    }
    if (other.picture && other.picture->image.size != picture.image.size) {
        fail("{} is {}x{} and {} is {}x{}: only pictures of one size can be compared", picture.path.string(), width,
             height, other.picture->path.string(), other.picture->image.size.width, other.picture->image.size.height);
    }
}

} // namespace

std::shared_ptr<const PictureFile> read_picture_file(const Catalog& catalog, const Path& path) {
    PictureFile file{.path = path, .image = read_image(path), .is_file = true};
    try {
        file.settings = parse_saved_runs(file.image.saved_runs, catalog).front().settings;
    } catch (const Error&) {
        // The pixels can be compared all the same.
    }
    return std::make_shared<const PictureFile>(std::move(file));
}

std::shared_ptr<const PictureFile> scaled_to_fit(std::shared_ptr<const PictureFile> picture, Size size) {
    if (!picture || picture->image.size == size) {
        return picture;
    }
    PictureFile fitted{picture->path, fitted_into(picture->image, size), picture->settings, picture->is_file};
    fitted.image.saved_runs = picture->image.saved_runs;
    return std::make_shared<const PictureFile>(std::move(fitted));
}

void CompareLook::archive(const Archive& stored) {
    stored["mode"].choice(mode, CompareMode::difference);
    stored["gain"].value(gain, 255);
    stored["wipe"].value(wipe, 1);
    stored["zoom"].value(zoom, 1e7);
    stored["across"].value(centre.x, 1);
    stored["down"].value(centre.y, 1);
    zoom = std::max(zoom, 1.0);
}

Session::Session(std::vector<Side> sides, Arrangement arranged, std::vector<Episode> hitches)
    : arrangement(std::move(arranged)), sides_(std::move(sides)), hitches_(std::move(hitches)) {
    renew_id();
    for (std::size_t i = 0; i < sides_.size(); ++i) {
        if (sides_[i].picture) {
            check_beside(*sides_[i].picture, sides_.at(1 - i));
        } else {
            time_ = std::max(time_, sides_[i].run().now());
        }
    }
    for (const Journal* journal : journals()) {
        if (!has_ended(*journal) && next_frame_time(*journal) + 1s < time_) {
            fail("the two sides of this comparison are at different times");
        }
    }
    play_until(time_);
}

void Session::renew_id() {
    static std::atomic<std::uint64_t> made = 0;
    id_ = ++made;
}

std::vector<const Journal*> Session::journals() const {
    std::vector<const Journal*> all;
    for (const Side& side : sides_) {
        if (!side.picture) {
            all.push_back(&side.journal);
        }
    }
    return all;
}

std::vector<Journal*> Session::running() {
    std::vector<Journal*> all;
    for (Side& side : sides_) {
        if (!side.picture) {
            all.push_back(&side.journal);
        }
    }
    return all;
}

std::vector<std::size_t> Session::sides_with_traces() const {
    std::vector<std::size_t> sides;
    for (std::size_t side = 0; side < sides_.size(); ++side) {
        if (!sides_[side].picture && sides_[side].run().trace() != nullptr) {
            sides.push_back(side);
        }
    }
    const bool share_one = sides.size() == 2 && sides_[0].run().trace() == sides_[1].run().trace();
    return share_one ? std::vector{arrangement.edited_side} : sides;
}

std::vector<const Setting*> Session::differences() const {
    const Settings* a = sides_.front().shown_settings();
    const Settings* b = sides_.back().shown_settings();
    std::vector<const Setting*> rows =
        a != nullptr && b != nullptr ? a->differences(*b) : std::vector<const Setting*>();
    std::erase_if(rows, [&](const Setting* row) {
        return row->field.is(&PictureOptions::size) || (row->field.is(&FrameOptions::time) && !journals().empty());
    });
    return rows;
}

TimeRange Session::past() const {
    TimeRange range;
    for (const Journal* journal : journals()) {
        range = {std::max(range.from, journal->entry(journal->first()).time),
                 std::max(range.to, journal->entry(journal->latest()).time)};
    }
    return range;
}

bool Session::is_replaying() const {
    return time_ < past().to;
}

bool Session::follows_a_clock() const {
    const Run& run = sides_.front().run();
    return !is_comparison() && !is_replaying() && run.pipeline() == nullptr && run.trace() == nullptr;
}

std::optional<Duration> Session::planned_length() const {
    std::optional<Duration> length;
    for (const Journal* journal : journals()) {
        if (!has_ended(*journal)) {
            length =
                std::min(length.value_or(Duration::max()), std::max(next_picture_time(*journal, time_) - time_, 1ns));
        }
    }
    if (length && follows_a_clock()) {
        // The simulated clock does no work, so it takes the time that the work would. Where it must run, it needs
        // frames of some length, so with no cap it shows the highest rate that there is.
        const auto play = edited().run().settings().as<PlayOptions>();
        const bool must_simulate = play.playback < 1 || edited().run().simulation().work();
        length = std::max<Duration>({*length, must_simulate || play.clock == ClockChoice::simulated ? play.work : 0ns,
                                     must_simulate ? 1ms : 0ms});
    }
    return length;
}

void Session::step(Duration length) {
    keeps_size = arrangement.shows_page = false;
    if (follows_a_clock()) {
        sides_.front().journal.step(length);
        time_ = sides_.front().run().now();
    } else {
        play_until(time_ + std::min(length, planned_length().value_or(0ns)));
    }
}

void Session::play_until(Duration time) {
    time_ = std::max(time_, time);
    Duration reached{};
    for (Journal* journal : running()) {
        while (!has_ended(*journal) && next_frame_time(*journal) <= time_) {
            journal->step();
        }
        journal->wait_until(time_);
        reached = std::max(reached, journal->run().now());
    }
    time_ = reached;
}

void Session::step_frame() {
    const auto frames = [&] { return sides_.front().journal.present() + sides_.back().journal.present(); };
    for (const std::int64_t before = frames(); frames() == before && planned_length();) {
        step(std::max<Duration>(*planned_length(), follows_a_clock() ? 1ms : 0ms));
    }
}

void Session::step_to_shared_frame() {
    const auto is_shared = [&] {
        const std::vector<const Journal*> all = journals();
        return all.size() < 2 || all[0]->run().frame().time == all[1]->run().frame().time;
    };
    for (const Duration end = time_ + 200ms; !is_shared() && time_ + planned_length().value_or(1h) <= end;) {
        step(*planned_length());
    }
}

void Session::seek(Duration time) {
    time = std::max(time, past().from);
    time_ = {};
    for (Journal* journal : running()) {
        journal->seek(journal->frame_at(time));
        time_ = std::max(time_, journal->run().frame().time);
    }
    for (Journal* journal : running()) {
        journal->wait_until(time_);
    }
}

void Session::seek_exactly(Duration time) {
    seek(time);
    play_until(std::min(time, past().to));
}

void Session::apply(std::size_t side, const Settings& settings, Journal::Looks looks) {
    sides_.at(side).journal.apply(settings, looks);
    // A new simulated machine begins at its frame.
    time_ = is_comparison() ? time_ : sides_.front().run().now();
}

void Session::apply_in_advance(const Settings& settings) {
    const Duration now = time_;
    seek(now - 2s); // A screen's figures are of that long.
    apply(0, settings, Journal::Looks::at_all_times);
    for (const Episode hitch : hitches_) {
        if (hitch.at >= time_ && hitch.at < now) {
            play_until(hitch.at);
            sides_.front().journal.hitch_now();
        }
    }
    play_until(now);
}

void Session::fit_pictures(Size size, float density) {
    for (Journal* journal : running()) {
        if (const auto options = journal->run().settings().as<PictureOptions>();
            options.size != size || options.density != density) {
            Settings settings = journal->run().settings();
            settings.set(&PictureOptions::size, size);
            settings.set(&PictureOptions::density, static_cast<double>(density));
            journal->apply(settings);
        }
    }
}

void Session::hitch_now() {
    for (Journal* journal : running()) {
        journal->hitch_now();
    }
    std::erase_if(hitches_, [&](Episode hitch) { return hitch.at >= time_; });
    hitches_.push_back({time_, edited().run().options().hitch_length});
}

void Session::note_screenshot() {
    for (Journal* journal : running()) {
        journal->note_screenshot();
    }
}

} // namespace framelab
