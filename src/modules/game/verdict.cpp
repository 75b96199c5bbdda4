#include "modules/game/verdict.hpp"

#include "engine/core/error.hpp"
#include "modules/game/observations.hpp"

#include <climits>
#include <set>

namespace framelab::game {
namespace {

using Kind = Verdict::Kind;

/// The moment at which `run` differs most from `other`.
Evidence evidence_of(const Recording& run, const Recording& other, const std::vector<Mismatch>& mismatches) {
    const Mismatch worst = mismatches.empty() ? Mismatch{run.shots[run.shots.size() / 2].time}
                                              : std::ranges::max(mismatches, {}, &Mismatch::pixels);
    const auto picture_of = [](const Recording& each, Duration time) {
        return Evidence::Picture{fmt::format("{:.4g} fps{}", each.rate.value, each.purpose), each.shot_at(time)};
    };
    return {{picture_of(other, worst.time + other.achieved.period() / 2), picture_of(run, worst.time)},
            worst.region,
            run.achieved};
}

/// How fast the part that differs goes, if one speed explains it.
std::optional<double> speed_of_part(const Comparison& each, const Recording& reference, const Recording& base) {
    const Rect place =
        around(around(each.mismatches), around(mismatches_of(reference, each.run))).grown(loose.slip, loose.slip);
    const Recording run = cropped(each.run, place);
    const Recording expected = cropped(reference, place);
    const auto is_still = [](const Recording& part) {
        return std::ranges::all_of(part.shots,
                                   [&](const Shot& shot) { return shot.image.pixels == part.shots[0].image.pixels; });
    };
    // A step that is rounded down to nothing still moves at the lowest rate. A random event need not.
    if (is_still(run) != is_still(expected) && shows_motion(cropped(base, place))) {
        return is_still(run) ? 0 : INFINITY;
    }
    return speed_of(run, expected, least_speed_of_a_part);
}

/// Makes the runs that a verdict needs, and no more. The experiments vary the slowest run, which is their base.
class Judge {
public:
    Judge(const Experiment& experiment, const Player& player) : experiment_(experiment), player_(player) {}

    Verdict verdict() {
        play_each_rate();
        play_with_empty_frames();
        const std::vector<Mismatch> changed = mismatches_of(with_empty_frames_, base(), {identical});
        const bool is_suspect = changed.size() >= fewest_shots;
        for (Comparison& each : verdict_.runs) {
            each.mismatches = mismatches_of(each.run, reference());
            if (has_another_rate(each) && (is_suspect || !each.mismatches.empty())) {
                each.speed = speed_of(each.run, reference());
            }
        }
        const std::optional<Kind> by_experiments = is_suspect ? explain(changed) : std::nullopt;
        verdict_.kind = by_experiments ? *by_experiments : judge_rates();
        for (Comparison& each : verdict_.runs) {
            if (verdict_.kind == Kind::independent ||
                (each.mismatches.empty() && !each.speed && (!is_suspect || !has_another_rate(each)))) {
                each.mismatches.clear();
                each.speed = 1;
            }
        }
        if (verdict_.runs.size() > experiment_.rates.size()) {
            verdict_.runs.erase(verdict_.runs.begin());
            --verdict_.reference_index;
        }
        return std::move(verdict_);
    }

private:
    [[nodiscard]] const Recording& base() const { return verdict_.runs.front().run; }
    [[nodiscard]] const Recording& reference() const { return verdict_.reference(); }
    [[nodiscard]] bool has_another_rate(const Comparison& each) const {
        const auto [low, high] = std::minmax(each.run.achieved.value, reference().achieved.value);
        return high > same_rate * low;
    }
    [[nodiscard]] bool has_a_speed() const {
        return std::ranges::any_of(verdict_.runs, [](const Comparison& each) { return each.speed.has_value(); });
    }
    [[nodiscard]] bool rates_differ(Leeway leeway, std::optional<Rect> part = {}) const {
        return std::ranges::any_of(verdict_.runs, [&](const Comparison& each) {
            return has_another_rate(each) &&
                   (part ? differ(cropped(each.run, *part), cropped(reference(), *part), leeway)
                         : differ(each.run, reference(), leeway));
        });
    }
    [[nodiscard]] std::vector<Duration> each_frame() const {
        std::vector<Duration> times(base().shots.size());
        std::ranges::transform(base().shots, times.begin(), &Shot::time);
        return times;
    }
    [[nodiscard]] Trial trial(std::string purpose, std::vector<Duration> pauses = {}) const {
        return {base().rate, experiment_.end(), std::move(purpose), std::move(pauses), 1, empty_length_};
    }
    [[nodiscard]] Recording play(const Trial& trial) const {
        Recording run = player_(trial);
        run.leave_out(verdict_.readouts);
        return run;
    }

    void play_each_rate() {
        std::vector<Comparison>& runs = verdict_.runs;
        for (const Hertz rate : experiment_.rates) {
            runs.push_back({play({.rate = rate, .end = experiment_.end(), .recovers = runs.empty()})});
        }
        // A game's own cap must leave room for twice the base's frames.
        const Hertz half{runs.back().run.achieved.value / 2};
        if (runs.back().run.caps_itself() && half.value < uncapped_share * base().achieved.value) {
            runs.insert(runs.begin(), {play({.rate = half, .end = experiment_.end(), .recovers = true})});
        }
        const auto is_reference = [&](const Comparison& each) { return each.run.rate == experiment_.reference_rate(); };
        verdict_.reference_index = std::ranges::find_if(runs, is_reference) - runs.begin();
    }

    void play_with_empty_frames() {
        Trial doubled = trial(" with empty frames", each_frame());
        doubled.recovers = true;
        try {
            with_empty_frames_ = play(doubled);
        } catch (const Error&) {
            doubled.empty_length = empty_length_ = longer_empty_frame;
            with_empty_frames_ = play(doubled);
        }
        const Readouts readouts = readouts_in(with_empty_frames_, base());
        unsettled_ = readouts.unsettled;
        verdict_.readouts = readouts.counters;
        with_empty_frames_.leave_out(readouts.counters);
        for (Comparison& each : verdict_.runs) {
            each.run.leave_out(readouts.counters);
        }
    }

    /// Finds out why the empty frames have `changed` some pictures. None if that does not matter.
    std::optional<Kind> explain(const std::vector<Mismatch>& changed) {
        // Where one speed fits the whole picture, the first clear difference shows all there is to see.
        const std::vector<Mismatch> clear =
            has_a_speed() ? mismatches_of(with_empty_frames_, base()) : std::vector<Mismatch>();
        if (!repeats(clear.empty() ? experiment_.end() : std::min(experiment_.end(), clear.front().time + 1s))) {
            return Kind::not_repeatable;
        }
        std::vector<Duration> moments;
        for (std::size_t stop = 0; stop < (clear.empty() ? stops : 1); ++stop) {
            moments.push_back(changed[changed.size() * stop / stops].time);
        }
        const Stop stop = stop_the_clock(moments, frames_in_a_stop);
        if (is_harmless(stop)) {
            return std::nullopt;
        }
        verdict_.evidence = stop.evidence;
        if (stop.kind == Stop::Kind::motion && shows_at_real_rates()) {
            return Kind::moves_while_stopped;
        }
        if (stop.kind == Stop::Kind::flicker) {
            return Kind::flicker;
        }
        return has_a_speed() ? std::nullopt : explain_hidden_change(moments, stop.kind == Stop::Kind::nothing);
    }

    /// A loop that takes its sleeps for done moves on while the clock is stopped, and yet is right at real rates.
    [[nodiscard]] bool shows_at_real_rates() const {
        return verdict_.runs.size() == 1 || rates_differ(adjacent) ||
               2 * mismatches_of(base(), reference(), {identical}).size() > base().shots.size();
    }

    /// Two kinds of correct game move on while the clock is stopped. Their real rates agree.
    [[nodiscard]] bool is_harmless(const Stop& stop) const {
        if (stop.kind == Stop::Kind::paid_back) {
            // A fixed timestep that keeps to its deadlines does not take empty frames for real ones.
            return !has_a_speed() && !rates_differ(loose) &&
                   (!differ(base(), reference(), adjacent) || differ(with_empty_frames_, reference(), adjacent));
        }
        // What moves by a smoothed delta time comes to rest in a long stop.
        const Duration time = stop.evidence.pictures[0].shot.time - same_moment;
        return stop.kind == Stop::Kind::motion && !has_a_speed() && verdict_.readouts.empty() && !rates_differ(loose) &&
               !rates_differ(smoothed, stop.evidence.part) &&
               stop_the_clock({time}, frames_in_a_long_stop).kind == Stop::Kind::nothing;
    }

    /// Looks for what does not show until time passes, such as friction or a countdown. Only a game that has stood
    /// still with the clock gets the usual leeway.
    std::optional<Kind> explain_hidden_change(const std::vector<Duration>& moments, bool has_stood_still) {
        // Any leeway would take one digit for another. What a key has made slip has also moved nearby.
        const int reach = follows_input(moments.back()) ? reach_of_a_slip : 0;
        const auto is_text = [&](Rect part) { return !shows_motion(cropped(base(), part.grown(reach, reach))); };
        std::optional<Evidence> text;
        for (const Duration time : moments) {
            for (const Rect part :
                 small_differences(with_empty_frames_.shot_at(time), base().shot_at(time + same_moment))) {
                if (is_text(part) && differ(cropped(with_empty_frames_, part), cropped(base(), part), adjacent)) {
                    text = evidence_of(with_empty_frames_, base(), {{time, part}});
                }
            }
        }
        Recording run = with_empty_frames_;
        Recording plain = base();
        std::erase_if(unsettled_, std::not_fn(is_text));
        run.leave_out(unsettled_);
        plain.leave_out(unsettled_);
        const std::vector<Mismatch> changed = mismatches_of(run, plain, {has_stood_still ? tight : between});
        if (changed.empty() || (has_stood_still && follows_input(changed.front().time) && !differ(run, plain, loose))) {
            verdict_.evidence = text.value_or(Evidence());
            return text ? std::optional(Kind::unclear_readout) : std::nullopt;
        }
        verdict_.evidence = evidence_of(with_empty_frames_, base(), changed);
        const Rect part = around(around(changed), around(mismatches_of(plain, run)));
        if (run.longest_empty > longest_empty_frame || !rates_differ(tight, part)) {
            return Kind::unconfirmed;
        }
        return counts_frames(part) ? Kind::changed_by_empty_frames : Kind::chance;
    }

    /// A key that is read in a fixed timestep may act a tick earlier or later, which moves things a little.
    [[nodiscard]] bool follows_input(Duration time) const {
        const auto is_before = [&](Duration input) { return input <= time; };
        return std::ranges::any_of(experiment_.presses, is_before, &KeyPress::from) ||
               std::ranges::any_of(experiment_.clicks, is_before, &Click::at);
    }

    /// A fault takes empty frames for real ones: all of them give the pictures of twice the rate, and a few more or
    /// fewer change little. Random numbers that are drawn in every frame fail one test or another.
    [[nodiscard]] bool counts_frames(Rect part) const {
        std::set<Duration> few;
        for (const Duration cue : experiment_.cues()) {
            few.insert(base().shot_at(cue + same_moment).time);
        }
        for (Duration time = experiment_.skip + 1s; time < experiment_.end(); time += 1s) {
            few.insert(base().shot_at(time).time);
        }
        Trial all_but_a_few = trial(" with fewer empty frames", each_frame());
        std::erase_if(all_but_a_few.pauses, [&](Duration time) { return few.contains(time); });
        const Hertz twice{2 * base().rate.value};
        const auto are_near = [&](const Recording& a, const Recording& b) {
            return !differ(cropped(a, part), cropped(b, part), loose);
        };
        return are_near(with_empty_frames_,
                        reference().rate == twice ? reference() : play({twice, experiment_.end()})) &&
               are_near(play(trial(" with a few empty frames", {few.begin(), few.end()})), base()) &&
               are_near(play(all_but_a_few), with_empty_frames_);
    }

    /// The second run takes as long as the one with empty frames, which exposes what follows real time, such as a
    /// thread.
    bool repeats(Duration end) {
        Trial again = trial(" again");
        again.end = end;
        again.pace = 2 * (base().frame_cost + base().overhead);
        const Recording run = play(again);
        const std::vector<Mismatch> mismatches = mismatches_of(run, base());
        verdict_.evidence = evidence_of(run, base(), mismatches);
        return mismatches.empty();
    }

    [[nodiscard]] Stop stop_the_clock(const std::vector<Duration>& moments, int frames) const {
        if (empty_length_ != empty_frame || with_empty_frames_.longest_empty > longest_empty_frame) {
            return {Stop::Kind::impossible};
        }
        Trial stopped = trial(" with the clock stopped", moments);
        stopped.empty_frames = frames;
        stopped.end = moments.back() + 2ms;
        try {
            Recording run = play(stopped);
            run.leave_out(unsettled_);
            return what_went_on_in(run);
        } catch (const Error&) {
            return {Stop::Kind::impossible}; // No real machine stops its clock, so a crash is no fault.
        }
    }

    /// Looks for what empty frames cannot show, such as a delta time that is rounded, cut short or applied twice.
    Kind judge_rates() {
        std::optional<Evidence> drift;
        std::optional<Evidence> alike;
        for (const Comparison& each : verdict_.runs) {
            verdict_.evidence = evidence_of(each.run, reference(), each.mismatches);
            verdict_.evidence.speed =
                each.speed || each.mismatches.empty() ? each.speed : speed_of_part(each, reference(), base());
            if (verdict_.evidence.speed) {
                return Kind::other_speed;
            }
            if (!drift && !each.mismatches.empty() && differ(each.run, reference(), loose)) {
                drift = verdict_.evidence;
            }
            alike = has_another_rate(each) ? verdict_.evidence : alike;
        }
        const bool has_enough = alike && base().achieved.time_of(fewest_frames) <= experiment_.time + same_moment;
        verdict_.evidence = drift.value_or(alike.value_or(verdict_.evidence));
        return drift                        ? Kind::drift
               : !shows_motion(reference()) ? Kind::nothing_moves
               : has_enough                 ? Kind::independent
                                            : Kind::no_other_rate;
    }

    const Experiment& experiment_;
    const Player& player_;
    Verdict verdict_;
    Duration empty_length_ = empty_frame;
    Recording with_empty_frames_;
    std::vector<Rect> unsettled_;
};

} // namespace

Verdict judge(const Experiment& experiment, const Player& player) {
    return Judge(experiment, player).verdict();
}

} // namespace framelab::game
