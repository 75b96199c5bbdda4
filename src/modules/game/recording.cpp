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
/// The reference and slower runs keep every frame, up to the first of these rates. Faster ones are only sampled.
constexpr Hertz dense_sampling{120};
constexpr Hertz sparse_sampling{30};

/// Every run starts at the reference's rate, since many games take a seed from the clock in their first frames.
constexpr int common_frames = 3;

Duration compared_from(const Experiment& experiment) {
    return std::max(experiment.skip, experiment.reference_rate().time_of(common_frames));
}

Hertz sampling_of(Hertz rate, const Experiment& experiment) {
    return rate.value <= experiment.reference_rate().value ? dense_sampling : sparse_sampling;
}

int scale_for(Size window, const Experiment& experiment) {
    const auto kept_of = [&](Hertz rate) { return std::min(rate.value, sampling_of(rate, experiment).value); };
    // The experiments keep up to four more runs like the slowest at a time.
    double shots_a_second = 4 * kept_of(experiment.rates.front());
    for (const Hertz rate : experiment.rates) {
        shots_a_second += kept_of(rate);
    }
    const double shots = in_seconds(experiment.time) * shots_a_second;
    const double pixels = std::min(most_pixels, memory_for_shots / sizeof(Pixel) / shots);
    return static_cast<int>(std::ceil(std::sqrt(static_cast<double>(window.area()) / pixels)));
}

Shot take_shot(PrivateScreen& screen, Rect window, Duration time, const Experiment& experiment) {
    const int scale = scale_for(window.size(), experiment);
    Shot shot{time, screen.capture(window, scale), scale};
    for (const Rect ignored : experiment.ignored) {
        shot.leave_out(ignored.in_squares(scale));
    }
    return shot;
}

/// Works the keyboard and the mouse.
class InputScript {
public:
    explicit InputScript(const Experiment& experiment) : experiment_(experiment) {}

    /// Holds the input of a moment. A game applies it to the time since its last frame, so it is for the next one.
    void set(PrivateScreen& screen, Duration time, Rect window) {
        const Duration before = std::exchange(time_, std::max(time_, time));
        // The last part is for a press that falls within one long frame.
        const auto is_held = [&](Duration from, Duration to) { return from <= time_ && (time_ < to || before < from); };
        std::map<std::string, bool> wanted;
        for (const KeyPress& press : experiment_.presses) {
            wanted[press.key] |= is_held(press.from, press.to);
        }
        for (const auto& [key, is_down] : wanted) {
            if (std::exchange(held_[key], is_down) != is_down) {
                screen.set_key(key, is_down);
            }
        }
        bool is_clicked = false;
        for (const Click click : experiment_.clicks) {
            if (!is_clicked && is_held(click.at - click_length, click.at + 1ns)) {
                if (window.width > 0 && (click.x >= window.width || click.y >= window.height)) {
                    fail("--click {}:{}: the game's window has only {}x{} pixels", click.x, click.y, window.width,
                         window.height);
                }
                screen.point_at(window.x + click.x, window.y + click.y);
            }
            is_clicked |= is_held(click.at, click.at + click_length);
        }
        if (std::exchange(is_clicked_, is_clicked) != is_clicked) {
            screen.set_left_button(is_clicked);
        }
    }

private:
    const Experiment& experiment_;
    std::map<std::string, bool> held_;
    bool is_clicked_ = false;
    Duration time_{};
};

/// When a run's ordinary frames start.
class Timetable {
public:
    Timetable(const Experiment& experiment, const Trial& trial)
        : experiment_(experiment), trial_(trial), cues_(experiment.cues()) {}

    [[nodiscard]] Duration frame_start() const { return frame_.time; }
    /// Over the compared frames, apart from hitches and those that were moved.
    [[nodiscard]] Hertz achieved() const {
        return plain_frames_ > 0 ? Hertz{plain_frames_ / in_seconds(plain_time_)} : trial_.rate;
    }

    /// Ends a frame in which so much time has passed already, and gives its length.
    Duration end_frame(Duration passed) {
        const bool is_compared = frame_.time >= compared_from(experiment_) && frame_.time < trial_.end;
        const Hertz uncompared = frame_.time < trial_.end ? experiment_.reference_rate() : recovery_rate;
        schedule_.replan({.rate = is_compared ? trial_.rate : uncompared, .hitches = experiment_.hitches});
        const bool is_hitch = schedule_.is_hitch(frame_);
        const Duration planned = schedule_.advance(frame_);
        // The frame nearest to a cue starts right on it, so that a key is held equally long at every rate.
        const auto cue = std::ranges::upper_bound(cues_, frame_.time);
        const bool is_moved = !is_hitch && cue != cues_.end() && *cue - frame_.time < planned * 3 / 2;
        const Duration length = std::max(passed, is_moved ? *cue - frame_.time : planned);
        if (is_compared && !is_hitch && !is_moved) {
            ++plain_frames_;
            plain_time_ += length;
        }
        frame_ = {frame_.index + 1, frame_.time + length, length};
        return length;
    }

private:
    const Experiment& experiment_;
    const Trial& trial_;
    std::vector<Duration> cues_;
    Schedule schedule_;
    Frame frame_;
    int plain_frames_ = 0;
    Duration plain_time_{};
};

/// One start of the game, on a screen of its own.
class Playthrough {
public:
    Playthrough(const Experiment& experiment, const Trial& trial, Progress& progress)
        : experiment_(experiment), trial_(trial), progress_(progress), screen_(absolute(scratch_.path())),
          game_(experiment.command, screen_, absolute(scratch_.path())), input_(experiment),
          timetable_(experiment, trial), run_{trial.rate, trial.purpose} {}

    Recording play() {
        play_until(trial_.end);
        if (run_.shots.empty()) {
            fail("{}: showed no frame in a visible window", experiment_.command[0]);
        }
        try {
            play_until(trial_.end + (trial_.recovers ? recovery : 0ns));
        } catch (const Error&) {
            run_.recovered.clear(); // What it does after the end is not held against it.
        }
        run_.achieved = timetable_.achieved();
        run_.frame_cost /= std::max(timed_frames_, 1);
        run_.overhead /= std::max(timed_frames_, 1);
        return std::move(run_);
    }

private:
    void play_until(Duration end) {
        const std::string stage = fmt::format("Running at {:.4g} fps{}", trial_.rate.value, trial_.purpose);
        while (time_ < end) {
            progress_.report(stage, in_seconds(time_) / in_seconds(end));
            const Duration resumed = clock_.now();
            const bool is_idle = await_picture();
            const Duration stopped = clock_.now();
            keep_picture();
            if (is_idle) {
                input_.set(screen_, time_, window_.value_or(Rect{}));
                game_.resume({});
                continue;
            }
            if (time_ > compared_from(experiment_) && time_ < trial_.end) {
                ++timed_frames_;
                run_.frame_cost += stopped - resumed;
                run_.overhead += clock_.now() - stopped;
            }
            slip_in_empty_frames();
            input_.set(screen_, timetable_.frame_start(), window_.value_or(Rect{}));
            clock_.sleep_until(resumed + trial_.pace);
            const Duration passed = time_ - timetable_.frame_start();
            start_frame({.advance = timetable_.end_frame(passed) - passed, .was_frame = true});
        }
    }

    void start_frame(const Answer& answer) {
        started_at_ = time_ + answer.advance;
        game_.resume(answer);
    }

    /// Gives true if the game has shown no new frame, and only waits.
    bool await_picture() {
        const std::string context =
            !started_at_ ? experiment_.command[0]
                         : fmt::format("{}, {:.2f} s into its run at {:.4g} fps{}", experiment_.command[0],
                                       in_seconds(time_), trial_.rate.value, trial_.purpose);
        for (;; game_.resume({})) {
            const Presented presented = with_context(context, [&] { return game_.next_frame(experiment_.timeout); });
            if (presented.drawable == 0 || screen_.shows(presented.drawable)) {
                // What the game did before its first frame is not on this clock.
                time_ = started_at_ ? *started_at_ + presented.waited : 0ns;
                window_ = screen_.focus_on_game();
                return presented.is_idle;
            }
        }
    }

    void keep_picture() {
        const std::int64_t sample = sampling_of(trial_.rate, experiment_).count_by(time_ + same_moment);
        const bool is_compared = time_ >= compared_from(experiment_) && (time_ < trial_.end || run_.shots.empty());
        const bool has_recovered = trial_.recovers && time_ >= trial_.end + recovery - lasting;
        if (window_ && (is_compared || has_recovered) && std::exchange(last_sample_, sample) != sample) {
            (is_compared ? run_.shots : run_.recovered).push_back(take_shot(screen_, *window_, time_, experiment_));
        }
    }

    void slip_in_empty_frames() {
        const auto pauses = std::ranges::upper_bound(trial_.pauses, time_ + same_moment) - trial_.pauses.begin();
        if (std::exchange(pauses_made_, pauses) == pauses) {
            return;
        }
        std::vector<Shot> stop;
        for (int frame = 0; frame < trial_.empty_frames; ++frame) {
            const Duration before = time_;
            start_frame({.advance = trial_.empty_length, .was_frame = true, .skips_a_wait = true});
            while (await_picture() && time_ < trial_.end) {
                input_.set(screen_, time_, window_.value_or(Rect{}));
                game_.resume({});
            }
            run_.longest_empty = std::max(run_.longest_empty, time_ - before);
            if (window_ && trial_.empty_frames > 1 && trial_.empty_frames - frame <= watched_frames) {
                stop.push_back(take_shot(screen_, *window_, time_, experiment_));
            }
        }
        if (!stop.empty()) {
            run_.stops.push_back(std::move(stop));
        }
    }

    const Experiment& experiment_;
    const Trial& trial_;
    Progress& progress_;
    TempFile scratch_ = scratch_folder();
    PrivateScreen screen_;
    GameProcess game_;
    InputScript input_;
    Timetable timetable_;
    SystemClock clock_;
    Recording run_;
    Duration time_{};                    ///< of the picture on the screen
    std::optional<Duration> started_at_; ///< of the frame that the game is at; none in its first
    std::optional<Rect> window_;
    std::int64_t last_sample_ = -1;
    std::ptrdiff_t pauses_made_ = 0;
    int timed_frames_ = 0;
};

} // namespace

Hertz Experiment::reference_rate() const {
    return std::ranges::min(rates, {}, [](Hertz rate) { return std::abs(rate.value - 60); });
}

std::vector<Duration> Experiment::cues() const {
    std::set<Duration> all{compared_from(*this)};
    for (const KeyPress& press : presses) {
        all.insert({press.from, press.to});
    }
    for (const Click click : clicks) {
        all.insert({click.at, click.at + click_length});
    }
    for (const Episode hitch : hitches) {
        all.insert(hitch.at);
    }
    return {all.begin(), all.end()};
}

void Shot::leave_out(Rect part) {
    part = part.within(image.size);
    image.paste(Image(part.size(), {128, 128, 128}), part.x, part.y);
}

const Shot& Recording::shot_at(Duration time) const {
    const auto after = std::ranges::upper_bound(shots, time, {}, &Shot::time);
    return after == shots.begin() ? *after : *std::prev(after);
}

void Recording::leave_out(const std::vector<Rect>& parts) {
    for (const Rect part : parts) {
        const auto paint = [&](Shot& shot) { shot.leave_out(part); };
        std::ranges::for_each(shots, paint);
        for (std::vector<Shot>& stop : stops) {
            std::ranges::for_each(stop, paint);
        }
    }
}

Recording record(const Experiment& experiment, const Trial& trial, Progress& progress) {
    return Playthrough(experiment, trial, progress).play();
}

} // namespace framelab::game
