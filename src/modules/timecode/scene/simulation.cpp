#include "modules/timecode/scene/simulation.hpp"

#include "engine/core/error.hpp"
#include "engine/platform/system.hpp"
#include "engine/run/run.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>

namespace framelab::timecode {
namespace {

constexpr Duration history_length = 5s;
constexpr std::size_t most_history = 1200;

std::shared_ptr<const Recording> load_recording(const Options& options, const Loader& loader) {
    if (options.ltc.empty()) {
        return nullptr;
    }
    if constexpr (!is_in_browser) {
        return loader.store.get<Recording>(
            fmt::format("ltc {} {}", options.channel.value_or(0), AssetStore::key_of(options.ltc)),
            [&] { return read_ltc(options.ltc, options.channel, loader.progress); });
    }
    fail("{}: recordings are read in the desktop program", options.ltc);
}

std::unique_ptr<Source> make_source(const Options& options, const std::shared_ptr<const Recording>& recording) {
    if (recording) {
        return std::make_unique<RecordedSource>(recording, options.phase);
    }
    return std::make_unique<SimulatedSource>(SimulatedSource::Options{
        .rate = options.rate,
        .start = with_context("--start " + options.start, [&] { return parse_label(options.start, options.rate); }),
        .phase = options.phase,
        .drift_ppm = options.drift_ppm,
        .jumps = options.jumps,
        .stops = options.stops,
        .dropouts = options.dropouts});
}

/// A delta up to `most` times the usual one while game time is `behind` the clock, and a shorter one while it is ahead.
Duration catch_up_delta(Duration usual, Duration behind, double most) {
    // Jitter is not worth chasing.
    const bool level = std::chrono::abs(behind - usual) < usual / 4;
    return level ? usual : std::clamp(behind, 1ns, scaled(usual, most));
}

} // namespace

const char* name_of(Estimator::State state) {
    return std::array{"searching", "locked", "stopped", "lost"}.at(static_cast<std::size_t>(state));
}

Lookups::Lookups(const Settings& settings, const Loader& loader)
    : recording_(load_recording(settings.as<Options>(), loader)),
      source_(make_source(settings.as<Options>(), recording_)), window_size_(settings.as<Options>().samples),
      estimator_(source_->rate(), window_size_, {}), history_(1) {
    for (const Setting& row : settings.table()) {
        const bool unused = recording_ && !row.common && row.applies != nullptr && !row.applies(settings);
        if (unused && settings.text(row) != row.initial &&
            !(row.field.is(&Options::rate) && settings.text(row) == rate().name)) {
            notes_.push_back(
                fmt::format("--{} is not used: it is for the simulated source, and --ltc replaces that", row.name));
        }
    }
    configure(settings);
    step({});
}

void Lookups::configure(const Settings& settings) {
    const auto options = settings.as<Options>();
    fps_ = settings.as<FrameOptions>().cap.value_or(rate().fps());
    catch_up_ = options.catch_up;
    frames_per_step_ = rate().fps().value / fps_.value;
    // "23.976" and 24000/1001 are meant as one rate.
    if (std::abs(frames_per_step_ - std::round(frames_per_step_)) < 1e-4) {
        frames_per_step_ = std::round(frames_per_step_);
    }
    buffer_frames_ = options.buffer;
}

void Lookups::step(const Frame& frame) {
    const Moment before = history_.back();
    const bool was_searching = estimator_.state() == Estimator::State::searching;
    const std::optional<FrameNumber> sample = source_->read(frame.time);
    estimator_.observe(frame.time, sample);
    const bool searching = estimator_.state() == Estimator::State::searching;

    Moment now{.clock = frame.time, .heard = sample.has_value(), .line = searching ? 0 : estimator_.at(frame.time)};
    now.takes[0] = {.frame = sample ? estimator_.memory().last_change.frame : before.takes[0].frame,
                    .game_time = frame.time,
                    .estimate = now.line};
    for (std::size_t i = 0; i < followers_.size(); ++i) {
        Take& take = now.takes[i + 1];
        const Duration last_game_time = before.takes[i + 1].game_time;
        // The estimated lane takes one period a frame, whatever the clock says.
        const Duration usual = fps_.period_after(fps_.count_by(last_game_time));
        const Duration delta = frame.index == 0 ? 0ns
                               : i == 0         ? usual
                                                : catch_up_delta(usual, frame.time - last_game_time, catch_up_);
        take.game_time = last_game_time + delta;
        take.estimate = searching ? 0 : estimator_.at(take.game_time);
        // With nothing to expect, at the start or at a standstill, the estimate itself is taken.
        if (was_searching || estimator_.state() == Estimator::State::stopped) {
            followers_[i].expected = std::floor(take.estimate) + 0.5;
            take.frame = followers_[i].follow(take.estimate, 0);
        } else {
            take.frame = followers_[i].follow(take.estimate, in_seconds(delta) * rate().fps().value);
        }
    }
    if (was_searching) {
        history_.clear();
    }
    history_.push_back(now);
    for (std::size_t lane = 0; lane < tallies_.size() && !was_searching; ++lane) {
        count(history_.back().takes[lane], before.takes[lane], tallies_[lane]);
    }
    while (history_.size() > most_history || (history_.size() > 2 && history_[1].clock < frame.time - history_length)) {
        history_.pop_front();
    }
}

/// The two rates call for a step of `frames_per_step_`, rounded either way. A source that stands calls for none.
void Lookups::count(Take& take, const Take& before, Tally& tally) const {
    const FrameNumber advance = take.frame - before.frame;
    const bool standing = estimator_.state() == Estimator::State::stopped;
    take.skipped = std::max<FrameNumber>(advance - static_cast<FrameNumber>(std::ceil(frames_per_step_)), 0);
    take.repeated = std::max<FrameNumber>((standing ? 0 : static_cast<FrameNumber>(frames_per_step_)) - advance, 0);
    tally.skipped += take.skipped;
    tally.repeated += take.repeated;
    tally.overruns += take.frame < oldest_buffered() ? 1 : 0;
}

double Lookups::lag_frames(std::size_t lane) const {
    return in_seconds(history_.back().clock - history_.back().takes.at(lane).game_time) * rate().fps().value;
}

Json Lookups::readings() const {
    Json json{{"rate", rate().name}, {"source", name_of(source_state())}};
    for (std::size_t lane = 0; lane < tallies_.size(); ++lane) {
        const bool known = source_state() != Estimator::State::searching;
        json[lane_names[lane]] = {{"timecode", known ? print_label(history_.back().takes[lane].frame, rate()) : ""},
                                  {"skipped", tallies_[lane].skipped},
                                  {"repeated", tallies_[lane].repeated},
                                  {"lag_frames", lag_frames(lane)},
                                  {"overruns", tallies_[lane].overruns}};
    }
    return json;
}

} // namespace framelab::timecode
