#include "modules/code/script/judge.hpp"

#include "engine/core/text.hpp"
#include "engine/timing/percentile.hpp"
#include "modules/code/script/bookkeeping.hpp"
#include "modules/code/script/distribution.hpp"
#include "modules/code/script/faults.hpp"

#include <numeric>
#include <set>

namespace framelab::code {
namespace {

/// The longest frame that is not a hitch.
Duration ordinary_frame(const FrameTimes& times) {
    FrameTimes lengths(times.size());
    std::adjacent_difference(times.begin(), times.end(), lengths.begin());
    lengths.erase(lengths.begin());
    std::erase_if(lengths, [limit = scaled(median(lengths), 1.5)](Duration length) { return length > limit; });
    return *std::max_element(lengths.begin(), lengths.end());
}

Samples samples_of(const Curve& curve) {
    Samples samples;
    for (std::size_t frame = 0; frame < curve.values.size(); ++frame) {
        if (curve.values[frame] != absent) {
            samples.push_back({curve.times[frame], curve.values[frame]});
        }
    }
    return samples;
}

/// The mean error in percent of the range, in which a difference that is over at once counts for nothing.
double mean_spread(const Curve& run, const Curve& reference) {
    double sum = 0;
    for (std::size_t frame = 0; frame < run.values.size(); ++frame) {
        sum += error_at(run, frame, reference).value_or(0);
    }
    return sum > 0 ? 100 * sum / reference.range() / static_cast<double>(run.values.size()) : 0;
}

/// Something that cycles once a frame passes through all its values near any moment, and so would match any run.
bool cycles_with_frames(const Curve& reference, const Curve& doubled) {
    const bool blinks =
        reference.changes() > 20 && reference.distance() == 0 && 2 * reference.changes() > 3 * doubled.changes();
    return blinks || (reference.distance() > 1.5 * doubled.distance() && reference.range() > 1e-9 &&
                      reference.distance() > 8 * (reference.is_discrete ? 1 : reference.range()));
}

class Judge {
public:
    /// A `target` takes the place of the code's own reference.
    Judge(Experiment& experiment, const std::vector<FrameTimes>& frames, double tolerance,
          const Curve* target = nullptr)
        : experiment_(experiment), tolerance_(tolerance), target_(target) {
        for (const FrameTimes& times : frames) {
            runs_.push_back(experiment.record(times));
            frames_.push_back(ordinary_frame(times));
            for (const auto& [place, values] : runs_.back().changing) {
                if (const Watcher::Place& each = experiment.watcher().places()[place];
                    each.type == ValueType::length && !std::ranges::is_sorted(values)) {
                    shrinking_.insert(path_of(each.name) + '.');
                }
            }
        }
        for (const auto& [place, values] : experiment.reference().changing) {
            const Curve reference = experiment.curve(experiment.reference(), place);
            if (converges(experiment, place)) {
                const std::vector<std::size_t> own = events_in(reference);
                events_.insert(own.begin(), own.end());
            }
        }
        if (experiment.reference().random_draws > 0 && target == nullptr) {
            distributions_.emplace(experiment, runs_);
            const std::vector<std::size_t> random = distributions_->random_places();
            random_.insert(random.begin(), random.end());
            add_briefly_random();
        }
    }

    [[nodiscard]] std::set<std::size_t> changing() const {
        std::set<std::size_t> places = random_;
        for (std::size_t run = 0; run <= runs_.size(); ++run) {
            for (const auto& [place, values] : (run < runs_.size() ? runs_[run] : experiment_.reference()).changing) {
                places.insert(place);
            }
        }
        return places;
    }
    [[nodiscard]] Duration longest_frame() const { return *std::max_element(frames_.begin(), frames_.end()); }

    /// Also true of that list's length.
    [[nodiscard]] bool is_in_list_that_shrinks(std::size_t place) const {
        const std::string path = path_of(experiment_.watcher().places()[place].name) + '.';
        return std::ranges::any_of(shrinking_, [&](const std::string& list) { return path.starts_with(list); });
    }

    Suspect examine(std::size_t place, Verdict::Variable& variable) {
        const Curve own = experiment_.curve(experiment_.reference(), place);
        Curve reference = target_ != nullptr ? *target_ : own;
        reference.comes_and_goes = is_in_list_that_shrinks(place);
        const Curve doubled = experiment_.curve(experiment_.doubled(), place);
        const bool cycles = cycles_with_frames(own, doubled);
        // A count of a few frames is over so soon in the reference that it would pass for an event.
        const bool counts_frames = take_equal_steps(own, doubled);
        variable.reference = samples_of(reference);
        Suspect suspect{.place = place, .worst = runs_.data()};
        for (std::size_t run = 0; run < runs_.size(); ++run) {
            const Curve curve = experiment_.curve(runs_[run], place);
            variable.runs.push_back(samples_of(curve));
            double spread = spread_of(curve, reference);
            double aligned = spread;
            if (cycles) {
                aligned = spread = std::max(spread, 100.0);
            } else if (spread > tolerance_ && !counts_frames) {
                std::tie(spread, aligned) = spreads_with_allowances(place, run, reference);
            }
            // Numbers that are drawn only at events come in one order in the aligned run, which can then be trusted.
            if (distributions_ && random_.contains(place) &&
                (draws_every_frame() || (spread > tolerance_ && aligned <= tolerance_))) {
                spread = distributions_->spread(place, run, frames_[run]);
                suspect.is_random = true;
            }
            variable.spreads.push_back(spread);
            if (spread > variable.spread) {
                variable.spread = spread;
                suspect.worst = &runs_[run];
                suspect.only_events_differ = aligned <= tolerance_;
            }
        }
        for (std::size_t run = 0; distributions_ && suspect.is_random && run < runs_.size(); ++run) {
            variable.means.push_back(distributions_->final_mean(place, run));
            variable.deviations.push_back(distributions_->final_deviation(place, run));
        }
        return suspect;
    }

private:
    [[nodiscard]] bool draws_every_frame() const { return experiment_.reference().frames_drawing_again > 10; }

    /// A run's spread if events may land late and it may lag; and the part of that which is left with events on time.
    [[nodiscard]] std::pair<double, double> spreads_with_allowances(std::size_t place, std::size_t run,
                                                                    const Curve& reference) {
        const Curve curve = experiment_.curve(runs_[run], place);
        const std::optional<Curve> on_time = with_events_on_time(place, runs_[run].times, reference);
        // One event may set off another, and each may land a frame late.
        Leeway late{.window = 2 * frames_[run] + 1ms, .slack = top_speed(reference) * in_seconds(frames_[run])};
        // Where one item comes as another goes, either may be first.
        if (reference.comes_and_goes && experiment_.watcher().places()[place].type == ValueType::length) {
            ++late.slack;
            const double lasting = mean_spread(experiment_.curve(experiment_.reference(), place), reference);
            return {spread_of(curve, reference, lasting <= tolerance_ ? late : Leeway()), lasting};
        }
        const auto spreads = [&](const auto& may_lag) {
            const auto spread = [&](const Curve& each) {
                return may_lag(each) ? spread_with_lag(each, reference, frames_[run]) : spread_of(each, reference);
            };
            const double aligned = on_time ? spread(*on_time) : INFINITY;
            return std::pair(std::min(spread(curve), std::max(aligned, spread_of(curve, reference, late))), aligned);
        };
        const auto without_lag = spreads([](const Curve&) { return false; });
        if (without_lag.first <= tolerance_) {
            return without_lag;
        }
        // An error that a variable recovers from cannot build up. An item that comes and goes keeps no nudge.
        using enum Experiment::Recovery;
        const auto recovery = reference.is_whole() || reference.comes_and_goes
                                  ? none
                                  : experiment_.recovery(place, on_time ? on_time->times : curve.times, tolerance_);
        if (recovery == unalike) {
            return without_lag;
        }
        auto with_lag =
            spreads([&](const Curve& each) { return recovery == alike || has_level_error(each, reference); });
        with_lag.first = std::min(with_lag.first, spread_of_follower(place, run, reference));
        return with_lag;
    }

    /// Something that lags by a frame, as a camera does, lags by more for a moment in a hitch.
    [[nodiscard]] double spread_of_follower(std::size_t place, std::size_t run, const Curve& reference) {
        constexpr Duration slow = 100ms;
        const Duration longest = longest_step(runs_[run].times);
        if (longest == frames_[run]) {
            return INFINITY;
        }
        std::optional<Curve> steady = with_events_on_time(place, steady_frames(slow, experiment_.time()), reference);
        steady = steady ? steady : experiment_.steady(place, slow);
        const bool lags =
            steady && spread_of(*steady, reference) > tolerance_ / 2 + spread_with_lag(*steady, reference, slow) &&
            spread_with_lag(*steady, reference, slow) <= tolerance_ && has_level_error(*steady, reference);
        return lags ? spread_of(experiment_.curve(runs_[run], place), reference,
                                {.window = longest, .slack = top_speed(reference) * in_seconds(longest) / 2})
                    : INFINITY;
    }

    /// A value that is random for only a frame at a time may be missed by the distributions' few moments.
    void add_briefly_random() {
        for (std::size_t run = 0; run <= runs_.size(); ++run) {
            const Recording& first = run < runs_.size() ? runs_[run] : experiment_.reference();
            const Recording second = experiment_.record(first.times, {.seed = 1});
            for (const auto& [place, values] : first.changing) {
                if (!std::equal(values.begin(), values.end(), experiment_.curve(second, place).values.begin(),
                                are_equal)) {
                    random_.insert(place);
                }
            }
        }
    }

    /// A run whose frames are split at the reference's events. What error is left does not come from when they land.
    [[nodiscard]] std::optional<Curve> with_events_on_time(std::size_t place, const FrameTimes& frames,
                                                           const Curve& reference) {
        // Many events would shorten all the frames, and so hide the error of a variable that has no part in them.
        constexpr std::size_t few = 6;
        if (events_.empty() || (events_.size() > few && events_in(reference).empty())) {
            return std::nullopt;
        }
        std::set<Duration> times(frames.begin(), frames.end());
        for (const std::size_t event : events_) {
            for (std::int64_t near = -3; near <= 3; ++near) {
                times.insert(
                    std::clamp((static_cast<std::int64_t>(event) + near) * reference_step, 0ns, frames.back()));
            }
        }
        return experiment_.probed(place, {times.begin(), times.end()});
    }

    Experiment& experiment_;
    double tolerance_;
    const Curve* target_;
    std::vector<Recording> runs_;
    std::vector<Duration> frames_; ///< each run's ordinary one
    std::set<std::size_t> events_; ///< frames of the reference
    std::optional<Distributions> distributions_;
    std::set<std::size_t> random_;
    std::set<std::string> shrinking_; ///< the paths of lists, each with a dot
};

void check_ignored(const Watcher& watcher, const std::vector<std::string>& ignored) {
    const std::vector<std::string> names = watcher.names();
    for (const std::string& name : ignored) {
        if (std::count(names.begin(), names.end(), name) == 0) {
            fail("it has nothing named {} for --ignore to leave out{}", name, suggestion(name, names));
        }
    }
}

} // namespace

Verdict::Variable judge_against(const Curve& target, std::size_t place, Experiment& experiment,
                                const std::vector<FrameTimes>& runs, double tolerance) {
    Verdict::Variable variable{experiment.watcher().places()[place].name, experiment.watcher().places()[place].type};
    Judge(experiment, runs, tolerance, &target).examine(place, variable);
    return variable;
}

std::vector<Verdict::Variable> judge(Experiment& experiment, const std::vector<FrameTimes>& runs,
                                     const CheckRules& rules) {
    Judge judge(experiment, runs, rules.tolerance);
    check_ignored(experiment.watcher(), rules.ignored);
    Bookkeeping bookkeeping(experiment, judge.longest_frame(), rules.tolerance);
    std::map<std::string, std::size_t> places;
    for (const std::size_t place : judge.changing()) {
        places.emplace(experiment.watcher().places()[place].name, place);
    }
    std::vector<Verdict::Variable> variables;
    variables.reserve(places.size());
    std::vector<Suspect> suspects;
    // Lengths come first by name. The items of a list whose length differs cannot be matched up.
    std::vector<std::string> uneven_lists;
    for (const auto& entry : places) {
        const std::string& name = entry.first;
        const std::string path = path_of(name);
        if (std::any_of(uneven_lists.begin(), uneven_lists.end(),
                        [&](const std::string& list) { return path.starts_with(list); })) {
            continue;
        }
        Verdict::Variable& variable =
            variables.emplace_back(Verdict::Variable{name, experiment.watcher().places()[entry.second].type});
        Suspect suspect = judge.examine(entry.second, variable);
        if (variable.spread <= rules.tolerance) {
            // The last two places of a list that shrinks hold an item too briefly to show its range.
            if (variable.type == ValueType::length && judge.is_in_list_that_shrinks(entry.second)) {
                const double most = experiment.curve(experiment.reference(), entry.second).extent().second;
                for (const double last : {std::max(most - 1, 3.0), std::max(most, 3.0)}) {
                    uneven_lists.push_back(fmt::format("{}.{}.", path, last));
                }
            }
            continue;
        }
        variable.is_bookkeeping = !suspect.is_random && bookkeeping.includes(entry.second);
        if (variable.is_bookkeeping) {
            variable.spreads.assign(runs.size(), variable.spread = 0);
        } else {
            suspect.variable = &variable;
            suspects.push_back(suspect);
        }
        if (variable.type == ValueType::length) {
            uneven_lists.push_back(path + '.');
        }
    }
    if (std::all_of(variables.begin(), variables.end(), std::mem_fn(&Verdict::Variable::is_bookkeeping))) {
        fail("nothing {}changes in {:g} s, so keep what moves in a variable outside update; or give a longer --time",
             variables.empty() ? "that is watched " : "but bookkeeping ", in_seconds(rules.time));
    }
    name_faults(experiment, suspects);
    return variables;
}

} // namespace framelab::code
