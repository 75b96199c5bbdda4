#include "modules/game/recording.hpp"

#include "engine/core/error.hpp"
#include "engine/platform/clock.hpp"
#include "engine/platform/temp_file.hpp"
#include "engine/timing/schedule.hpp"
#include "modules/game/game_process.hpp"

#include <map>
#include <set>

namespace framelab::game {
namespace {

constexpr double most_pixels = 480 * 270;
constexpr double memory_for_shots = 280e6;
/// The reference keeps every frame, up to the first of these rates. The other runs are only sampled.
constexpr Hertz reference_sampling{120};
constexpr Hertz other_sampling{30};

/// Every run starts at the reference's rate, since many games take a seed from the clock in their first frames.
constexpr int common_frames = 3;

enum class Role { reference, repeat, other, reseeded, extra_frame };

Hertz reference_rate(const Experiment& experiment) {
    return std::ranges::min(experiment.rates, {}, [](Hertz rate) { return std::abs(rate.value - 60); });
}

Duration compared_from(const Experiment& experiment) {
    return std::max(experiment.skip, reference_rate(experiment).time_of(common_frames));
}

int scale_for(Size window, const Experiment& experiment) {
    const double shots =
        in_seconds(experiment.time) * (std::min(reference_rate(experiment).value, reference_sampling.value) +
                                       other_sampling.value * static_cast<double>(experiment.rates.size() + 1));
    const double pixels = std::min(most_pixels, memory_for_shots / sizeof(Pixel) / shots);
    return static_cast<int>(std::ceil(std::sqrt(static_cast<double>(window.area()) / pixels)));
}

Shot take_shot(PrivateScreen& screen, Rect window, Duration time, const Experiment& experiment) {
    const int scale = scale_for(window.size(), experiment);
    Shot shot{time, screen.capture(window, scale), scale};
    for (const Rect ignored : experiment.ignored) {
        const Rect part = ignored.in_squares(scale).within(shot.image.size);
        shot.image.paste(Image(part.size(), {128, 128, 128}), part.x, part.y);
    }
    return shot;
}

/// When a run's frames start, and which keys they see.
class Script {
public:
    Script(const Experiment& experiment, Hertz rate)
        : experiment_(experiment), rate_(rate), cues_{compared_from(experiment)} {
        for (const KeyPress& press : experiment.presses) {
            cues_.insert({press.from, press.to});
        }
        for (const Episode hitch : experiment.hitches) {
            cues_.insert(hitch.at);
        }
    }

    void start_a_frame_at(Duration time) { cues_.insert(time); }
    [[nodiscard]] Duration frame_start() const { return frame_.time; }
    /// Over the compared frames, apart from hitches and those that were moved.
    [[nodiscard]] Hertz achieved() const {
        return plain_frames_ > 0 ? Hertz{plain_frames_ / in_seconds(plain_time_)} : rate_;
    }

    /// Holds the keys of a moment. A game applies them to the time since its last frame, so they are for the next one.
    void set_keys(PrivateScreen& screen, Duration time) {
        const Duration before = std::exchange(keys_time_, std::max(keys_time_, time));
        std::map<std::string, bool> wanted;
        for (const KeyPress& press : experiment_.presses) {
            // The last part is for a press that falls within one long frame.
            wanted[press.key] |= press.from <= keys_time_ && (keys_time_ < press.to || before < press.from);
        }
        for (const auto& [key, is_down] : wanted) {
            if (std::exchange(held_[key], is_down) != is_down) {
                screen.set_key(key, is_down);
            }
        }
    }

    /// Ends a frame in which the game has itself waited for so long, and gives its length.
    Duration end_frame(Duration waited) {
        const bool is_compared = frame_.time >= compared_from(experiment_);
        schedule_.replan({.rate = is_compared ? rate_ : reference_rate(experiment_), .hitches = experiment_.hitches});
        const bool is_hitch = schedule_.is_hitch(frame_);
        const Duration planned = schedule_.advance(frame_);
        // The frame nearest to a cue starts right on it, so that a key is held equally long at every rate.
        const auto cue = cues_.upper_bound(frame_.time);
        const bool is_moved = !is_hitch && cue != cues_.end() && *cue - frame_.time < planned * 3 / 2;
        const Duration length = std::max(waited, is_moved ? *cue - frame_.time : planned);
        if (is_compared && !is_hitch && !is_moved) {
            ++plain_frames_;
            plain_time_ += length;
        }
        frame_ = {frame_.index + 1, frame_.time + length, length};
        return length;
    }

private:
    const Experiment& experiment_;
    Hertz rate_;
    std::set<Duration> cues_;
    std::map<std::string, bool> held_;
    Duration keys_time_{};
    Schedule schedule_;
    Frame frame_;
    int plain_frames_ = 0;
    Duration plain_time_{};
};

/// `pace` is the least real time for a frame.
Recording play(const Experiment& experiment, Hertz rate, Role role, Progress& progress, Duration pace = {}) {
    const TempFile scratch = scratch_folder();
    PrivateScreen screen(absolute(scratch.path()));
    GameProcess game(experiment.command, screen, absolute(scratch.path()), role == Role::reseeded);
    const std::string stage = fmt::format("Running at {:g} fps{}", rate.value,
                                          role == Role::reference || role == Role::other ? "" : " again");
    const Hertz sampling = role == Role::reference ? reference_sampling : other_sampling;
    const Duration end = experiment.skip + experiment.time;
    // For a game that takes its seed from the time since its start.
    Duration delay = role == Role::reseeded ? 3ms : 0ms;
    Recording run{.rate = rate};
    Script script(experiment, rate);
    if (role == Role::extra_frame) {
        script.start_a_frame_at(rate.period() / 3);
    }
    SystemClock clock;
    int frames = 0;
    int timed_frames = 0;
    std::int64_t last_sample = -1;
    for (Duration time{}, resumed = clock.now(); time < end; resumed = clock.now()) {
        progress.report(stage, in_seconds(time) / in_seconds(end));
        const Presented presented =
            with_context(frames == 0 ? experiment.command[0]
                                     : fmt::format("{}, {:.2f} s into its run at {:g} fps", experiment.command[0],
                                                   in_seconds(time), rate.value),
                         [&] { return game.next_frame(experiment.timeout); });
        const Duration stopped = clock.now();
        if (presented.drawable != 0 && !screen.shows(presented.drawable)) {
            game.resume({});
            continue;
        }
        // What the game did before its first frame is not on this clock.
        const Duration waited = ++frames == 1 ? 0ns : presented.waited;
        time = script.frame_start() + waited;
        const std::optional<Rect> window = screen.focus_on_game();
        const std::int64_t sample = sampling.count_by(time + 1ms);
        if (window && time >= compared_from(experiment) && std::exchange(last_sample, sample) != sample) {
            run.shots.push_back(take_shot(screen, *window, time, experiment));
        }
        script.set_keys(screen, presented.is_idle ? time : script.frame_start());
        if (presented.is_idle) {
            game.resume({});
            continue;
        }
        if (time > compared_from(experiment)) {
            ++timed_frames;
            run.frame_cost += stopped - resumed;
            run.overhead += clock.now() - stopped;
        }
        clock.sleep_until(resumed + pace);
        game.resume({script.end_frame(waited) - waited + std::exchange(delay, 0ns), true});
    }
    if (run.shots.empty()) {
        fail("{}: showed no frame in a visible window", experiment.command[0]);
    }
    run.achieved = script.achieved();
    run.frame_cost /= std::max(timed_frames, 1);
    run.overhead /= std::max(timed_frames, 1);
    return run;
}

} // namespace

const Shot& Recording::shot_at(Duration time) const {
    const auto after = std::ranges::upper_bound(shots, time, {}, &Shot::time);
    return after == shots.begin() ? *after : *std::prev(after);
}

Recordings record(const Experiment& experiment, Progress& progress) {
    const Hertz reference = reference_rate(experiment);
    Recordings all{play(experiment, reference, Role::reference, progress), {}, {}};
    // What follows real time, such as a thread, could be alike in two equal runs and differ at the other rates.
    const double slowdown = std::max(2.0, experiment.rates.back().value / reference.value);
    all.repeat = play(experiment, reference, Role::repeat, progress,
                      scaled(all.reference.frame_cost + all.reference.overhead, slowdown));
    for (const Hertz rate : experiment.rates) {
        if (rate != reference) {
            all.others.push_back(play(experiment, rate, Role::other, progress));
        }
    }
    return all;
}

Recording record_rerolled(const Experiment& experiment, Reroll how, Progress& progress) {
    return play(experiment, reference_rate(experiment), how == Reroll::other_seeds ? Role::reseeded : Role::extra_frame,
                progress);
}

} // namespace framelab::game
