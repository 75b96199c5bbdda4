#include "modules/code/script/faults.hpp"

#include <algorithm>
#include <array>
#include <numeric>

namespace framelab::code {
namespace {

/// Of the probes. It is no round number, so that no timer divides by it.
constexpr Duration usual_frame = 16'370us;

bool is_near(double value, double expected, double share) {
    return std::abs(value - expected) <= share * std::abs(expected);
}

std::vector<double> steps_of(const Curve& curve) {
    std::vector<double> steps;
    for (std::size_t frame = 1; frame < curve.values.size(); ++frame) {
        steps.push_back(curve.step(frame));
    }
    return steps;
}

/// The share by which a series shrinks in each frame, from the first stretch over which that stays the same.
std::optional<double> decay_of(const std::vector<double>& series, double rounding) {
    const auto at = [&](std::size_t i) { return std::abs(series[i]) > rounding ? 1 - series[i + 1] / series[i] : NAN; };
    for (std::size_t i = 0; i + 4 < series.size(); ++i) {
        const double decay = at(i);
        if (decay < 1 && std::abs(decay) > 2e-4 && is_near(at(i + 1), decay, 0.03) && is_near(at(i + 2), decay, 0.03)) {
            const std::size_t later =
                std::min(i + 1 + static_cast<std::size_t>(0.5 / std::abs(decay)), series.size() - 2);
            if (is_near(at(later), decay, 0.1)) {
                return decay;
            }
        }
    }
    return std::nullopt;
}

/// Of its steps; or with `of_acceleration`, of their differences, which is where it shows behind a moving target.
std::optional<double> decay_of(const Curve& curve, bool of_acceleration = false) {
    std::vector<double> series = steps_of(curve);
    if (of_acceleration) {
        std::adjacent_difference(series.begin(), series.end(), series.begin());
    }
    return decay_of(series, 1e-10 * curve.mean_size());
}

/// The largest step that stands out from both its neighbours, by how far it does.
double largest_one_off(const Curve& curve) {
    const std::vector<double> steps = steps_of(curve);
    double largest = 0;
    for (std::size_t i = 0; i + 2 < steps.size(); ++i) {
        const double before = i > 0 ? steps[i - 1] : steps[i + 2];
        const double excess = std::min(std::abs(steps[i] - before), std::abs(steps[i] - steps[i + 1]));
        largest = excess > 5 * std::max(std::abs(before), std::abs(steps[i + 1])) ? std::max(largest, excess) : largest;
    }
    return largest;
}

/// Whether the frames that both have give the same values, however long they are.
bool agree_frame_by_frame(const Curve& a, const Curve& b) {
    return std::equal(a.values.begin(), a.values.begin() + std::min(std::ssize(a.values), std::ssize(b.values)),
                      b.values.begin(), [](double x, double y) { return x == y || is_near(x, y, 1e-9); });
}

double worst_error(const Curve& run, const Curve& reference, Duration until) {
    double worst = 0;
    for (std::size_t frame = 0; frame < run.values.size() && run.times[frame] <= until; ++frame) {
        worst = std::max(worst, error_at(run, frame, reference, {.window = reference_step}).value_or(0));
    }
    return worst;
}

/// The evidence on one variable by itself.
class Case {
public:
    Case(Experiment& experiment, const Suspect& suspect)
        : experiment_(experiment), suspect_(suspect),
          reference_(experiment.curve(experiment.reference(), suspect.place)),
          doubled_(experiment.curve(experiment.doubled(), suspect.place)),
          worst_(experiment.curve(*suspect.worst, suspect.place)) {}

    [[nodiscard]] Fault fault() {
        if (suspect_.is_random) {
            return is_chance() ? Fault::chance
                   : is_near(growth(), 2, 0.1) && !reference_.is_whole() &&
                           reference_.distance() < 1.01 * reference_.range()
                       ? Fault::per_frame
                       : Fault::unknown;
        }
        const bool settles = converges(experiment_, suspect_.place);
        const std::array<std::pair<Fault, std::function<bool()>>, 12> rules{{
            {Fault::rounded_step, [&] { return is_rounded(); }},
            {Fault::damping, [&] { return decays_by_frame(); }},
            {Fault::per_frame, [&] { return take_equal_steps(reference_, doubled_); }},
            {Fault::impulse,
             [&] {
                 return largest_one_off(reference_) > 0 &&
                        is_near(largest_one_off(doubled_), 2 * largest_one_off(reference_), 0.1);
             }},
            {Fault::per_frame,
             [&] {
                 return reference_.changes() > 2 &&
                        (agree_frame_by_frame(reference_, doubled_) || (growth() > 1.8 && growth() < 8.5));
             }},
            {Fault::dt_twice, [&] { return reference_.changes() > 100 && is_near(growth(), 0.5, 0.05); }},
            {Fault::unstable, [&] { return blows_up(); }},
            {Fault::lost_remainder, [&] { return loses_remainder(); }},
            {Fault::clamped, [&] { return settles && is_clamped(); }},
            {Fault::tunnelling, [&] { return settles && misses_event(); }},
            {Fault::lerp_by_dt,
             [&] {
                 return settles && has_error_of_a_step() && decay_of(reference_) &&
                        reference_.distance() < 1.01 * reference_.range();
             }},
            {Fault::euler_step, [&] { return settles && has_error_of_a_step(); }},
        }};
        for (const auto& [fault, holds] : rules) {
            if (holds()) {
                return fault;
            }
        }
        return Fault::unknown;
    }

    /// How many times as far it moves when the steps are halved.
    [[nodiscard]] double growth() const { return reference_.distance() / doubled_.distance(); }
    /// Whether its own steps grow with dt, so that what is wrong with them comes from elsewhere.
    [[nodiscard]] bool steps_by_dt() const {
        const auto largest = [](const Curve& curve) {
            const std::vector<double> steps = steps_of(curve);
            return std::transform_reduce(
                steps.begin(), steps.end(), 0.0, [](double a, double b) { return std::max(a, b); },
                [](double step) { return std::abs(step); });
        };
        return is_near(largest(doubled_), 2 * largest(reference_), 0.2);
    }
    /// When it first leaves the reference in a run.
    [[nodiscard]] Duration onset(const Recording& run) const {
        const Curve curve = experiment_.curve(run, suspect_.place);
        std::size_t frame = 0;
        for (const double rounding = 1e-6 * reference_.range();
             frame + 1 < run.times.size() && error_at(curve, frame, reference_).value_or(INFINITY) <= rounding;) {
            ++frame;
        }
        return run.times[frame];
    }
    [[nodiscard]] double nudge() const {
        const double size = std::min(reference_.range(), worst_.range());
        return std::max(0.2 * (size > 0 ? size : reference_.range() + worst_.range()),
                        reference_.is_whole() ? 1.0 : 0.0);
    }

private:
    [[nodiscard]] std::optional<Curve> steady(Duration length, std::int64_t frames = 0) {
        return experiment_.steady(suspect_.place, length, frames);
    }

    /// It changes in some frames only, and the sooner or the more often the more frames there are.
    [[nodiscard]] bool is_chance() const {
        const std::vector<double>& means = suspect_.variable->means;
        const std::vector<Samples>& runs = suspect_.variable->runs;
        const auto by_frames = [](const Samples& a, const Samples& b) { return a.size() < b.size(); };
        const auto [slow, fast] = std::minmax_element(runs.begin(), runs.end(), by_frames);
        const double start = is_number(reference_.values[0]) ? reference_.values[0] : 0;
        return 10 * reference_.changes() < 9 * reference_.values.size() && !slow->empty() &&
               (slow == fast ||
                std::abs(means[fast - runs.begin()] - start) > 2 * std::abs(means[slow - runs.begin()] - start));
    }

    /// Short steps move it by nothing, or by a whole unit, where long ones move it in proportion.
    [[nodiscard]] bool is_rounded() {
        const std::optional<Curve> slow = steady(8 * usual_frame);
        const std::optional<Curve> slower = steady(16 * usual_frame);
        if (!slow || !slower || reference_.is_discrete || slower->changes() < 2 ||
            2 * slow->changes() < slow->values.size() / 2) {
            return false;
        }
        const auto stride = [](const Curve& curve) {
            return curve.distance() / static_cast<double>(std::max<std::size_t>(curve.changes(), 1));
        };
        const bool is_stuck = reference_.distance() == 0;
        const bool moves_whole_units = reference_.is_whole() && slow->is_whole() &&
                                       4 * reference_.changes() > reference_.values.size() &&
                                       !converges(experiment_, suspect_.place);
        return (is_stuck || moves_whole_units) && is_near(stride(*slower), 2 * stride(*slow), 0.3);
    }

    [[nodiscard]] bool decays_by_frame() const {
        for (const bool of_acceleration : {false, true}) {
            const std::optional<double> fine = decay_of(reference_, of_acceleration);
            const std::optional<double> coarse = decay_of(doubled_, of_acceleration);
            if (!reference_.is_discrete && fine && coarse && is_near(*coarse, *fine, 0.1)) {
                return true;
            }
        }
        return false;
    }

    /// It swings to and fro, further and further.
    [[nodiscard]] bool blows_up() const {
        const std::vector<double> steps = steps_of(worst_);
        std::size_t turns = 0;
        double first_swing = 0;
        double widest = 0;
        for (std::size_t i = 1; i < steps.size(); ++i) {
            turns += steps[i] * steps[i - 1] < 0 ? 1 : 0;
            first_swing =
                turns == 0 ? std::max(first_swing, std::abs(steps[i - 1])) : std::max(first_swing, std::abs(steps[0]));
            widest = std::max(widest, std::abs(steps[i]));
        }
        return turns >= 2 && widest > 3 * first_swing && worst_.range() > 3 * reference_.range() &&
               is_near(growth(), 1, 0.3);
    }

    /// It moves at even intervals, and frames of two thirds of one stretch each interval to two frames.
    [[nodiscard]] bool loses_remainder() {
        const std::vector<std::size_t> events = events_in(reference_);
        if (events.size() < 3 || reference_.changes() > 2 * events.size()) {
            return false;
        }
        const Duration interval =
            reference_step * static_cast<std::int64_t>(events.back() - events[1]) / (std::ssize(events) - 2);
        const std::optional<Curve> probe = steady(interval * 2 / 3, 60);
        return probe && probe->changes() >= 29 && probe->changes() <= 31;
    }

    /// Frames of the worst run's longest length, and longer ones, all move it alike.
    [[nodiscard]] bool is_clamped() {
        const Duration longest = longest_step(suspect_.worst->times);
        const std::optional<Curve> as_long = steady(longest, 40);
        const std::optional<Curve> longer = steady(longest * 3 / 2, 40);
        const std::vector<double> steps = steps_of(reference_);
        const bool takes_one_event =
            as_long && reference_.changes() < steps.size() / 2 &&
            as_long->distance() / 40 <
                1.5 * reference_.distance() / static_cast<double>(std::max<std::size_t>(reference_.changes(), 1));
        return as_long && longer && as_long->changes() >= 3 && !takes_one_event &&
               agree_frame_by_frame(*as_long, *longer);
    }

    /// Where the reference stops or turns, the run goes on as if nothing had happened.
    [[nodiscard]] bool misses_event() const {
        const auto [least, most] = reference_.extent();
        const auto [lowest, highest] = worst_.extent();
        const double last = worst_.values.back();
        const bool runs_past = (last == highest && last > most) || (last == lowest && last < least);
        return suspect_.only_events_differ && (worst_.changes() < std::min<std::size_t>(reference_.changes(), 1) ||
                                               (runs_past && !reference_.is_whole()));
    }

    /// Half the step leaves half the error, or a quarter.
    [[nodiscard]] bool has_error_of_a_step() {
        const std::optional<Curve> coarse = steady(2 * usual_frame);
        const std::optional<Curve> fine = steady(usual_frame);
        if (!coarse || !fine || suspect_.only_events_differ || reference_.is_whole()) {
            return false;
        }
        // Events disturb that, so the stretch before the first also counts.
        const std::vector<std::size_t> events = events_in(reference_);
        const auto first = std::upper_bound(events.begin(), events.end(), 400);
        for (const Duration until :
             {experiment_.time(), first != events.end() ? reference_.times[*first] - 4 * usual_frame : 0ns}) {
            if (const double ratio = worst_error(*coarse, reference_, until) / worst_error(*fine, reference_, until);
                ratio > 1.6 && ratio < 4.6) {
                return true;
            }
        }
        return false;
    }

    Experiment& experiment_;
    const Suspect& suspect_;
    Curve reference_;
    Curve doubled_;
    Curve worst_;
};

/// Which variables a nudge to another one changes.
class Influences {
public:
    explicit Influences(Experiment& experiment)
        : experiment_(experiment), undisturbed_(experiment.probe(frames(), {})) {}

    [[nodiscard]] bool reach(std::size_t from, double nudge, std::size_t to) {
        const std::vector<Recording>& runs = nudged(from, nudge);
        return undisturbed_ && std::any_of(runs.begin(), runs.end(), [&](const Recording& each) {
                   return !agree_frame_by_frame(experiment_.curve(each, to), experiment_.curve(*undisturbed_, to));
               });
    }

    /// Whether a variable is worked out afresh in each frame, so that nothing can build up in it.
    [[nodiscard]] bool forgets(std::size_t place, double nudge) {
        const std::vector<Recording>& runs = nudged(place, nudge);
        if (!undisturbed_ || runs.empty()) {
            return false;
        }
        const std::size_t after = std::min(runs[0].times.size() / 3 + 2, runs[0].times.size() - 1);
        return experiment_.curve(runs[0], place).values[after] == experiment_.curve(*undisturbed_, place).values[after];
    }

    /// Whether a variable pulls itself back after a nudge.
    [[nodiscard]] bool fades(std::size_t place, double nudge) {
        const std::vector<Recording>& runs = nudged(place, nudge);
        return undisturbed_ && !runs.empty() &&
               std::abs(experiment_.curve(runs[0], place).values.back() -
                        experiment_.curve(*undisturbed_, place).values.back()) < 2.9 * nudge;
    }

private:
    [[nodiscard]] const std::vector<Recording>& nudged(std::size_t place, double nudge) {
        const auto [entry, is_new] = nudged_.try_emplace(place);
        for (const double amount : {nudge, -nudge}) {
            if (std::optional<Recording> recording =
                    is_new ? experiment_.probe(frames(), {.nudge = Watcher::Nudge{place, amount}}) : std::nullopt) {
                entry->second.push_back(std::move(*recording));
            }
        }
        return entry->second;
    }
    [[nodiscard]] FrameTimes frames() const { return steady_frames(usual_frame / 2, experiment_.time()); }

    Experiment& experiment_;
    std::optional<Recording> undisturbed_;
    std::map<std::size_t, std::vector<Recording>> nudged_;
};

} // namespace

bool converges(const Experiment& experiment, std::size_t place) {
    const Curve reference = experiment.curve(experiment.reference(), place);
    const Curve doubled = experiment.curve(experiment.doubled(), place);
    return spread_of(doubled, reference, {.window = 10ms}) <= 10 && reference.distance() <= 1.5 * doubled.distance();
}

void name_faults(Experiment& experiment, const std::vector<Suspect>& suspects) {
    // Nudges take two runs each, so among very many suspects only some are tried as causes.
    constexpr std::size_t most_causes = 24;
    std::vector<Case> cases;
    std::vector<Fault> own;
    cases.reserve(suspects.size());
    own.reserve(suspects.size());
    for (const Suspect& suspect : suspects) {
        own.push_back(cases.emplace_back(experiment, suspect).fault());
        suspect.variable->fault = own.back();
    }
    if (suspects.empty()) {
        return;
    }
    Influences influences(experiment);
    const auto reaches = [&](std::size_t from, std::size_t to) {
        return influences.reach(suspects[from].place, cases[from].nudge(), suspects[to].place);
    };
    const auto causes = [&](std::size_t from, std::size_t to) {
        // These show by themselves, whatever else is wrong; and so does a step per frame on top of another's.
        const bool has_own =
            own[to] == Fault::clamped || (own[to] == Fault::tunnelling && own[from] == Fault::tunnelling) ||
            own[to] == Fault::lost_remainder || own[to] == Fault::chance ||
            (own[to] == Fault::per_frame && cases[to].growth() > 1.7 * std::max(cases[from].growth(), 1.0));
        if (from == to || has_own || (own[from] == Fault::unknown && own[to] != Fault::unknown) || !reaches(from, to)) {
            return false;
        }
        // Of two that act on each other, it is the one that leaves dt out, or else the one that goes wrong first.
        const bool leaves_dt_out = (own[from] == Fault::per_frame || own[from] == Fault::damping) &&
                                   !cases[from].steps_by_dt() && cases[to].steps_by_dt();
        const Recording& run = *suspects[to].worst;
        return to >= most_causes || leaves_dt_out || !reaches(to, from) ||
               cases[from].onset(run) + 2 * run.times[1] < cases[to].onset(run);
    };
    for (std::size_t to = 0; to < suspects.size(); ++to) {
        Verdict::Variable& variable = *suspects[to].variable;
        for (std::size_t from = 0; from < std::min(suspects.size(), most_causes) && variable.cause.empty(); ++from) {
            if (suspects[from].variable->fault != Fault::consequence && causes(from, to)) {
                variable.fault = Fault::consequence;
                variable.cause = suspects[from].variable->name;
            }
        }
    }
    // Several faults have the shape of another, and a different cure.
    for (std::size_t i = 0; i < std::min(suspects.size(), most_causes); ++i) {
        std::optional<Fault>& fault = suspects[i].variable->fault;
        bool is_coupled = false;
        for (std::size_t other = 0; fault == Fault::damping && other < std::min(suspects.size(), most_causes);
             ++other) {
            is_coupled = is_coupled || (other != i && own[other] == Fault::damping && !cases[other].steps_by_dt() &&
                                        reaches(i, other) && reaches(other, i));
        }
        const bool integrates = fault == Fault::lerp_by_dt || fault == Fault::euler_step;
        if (is_coupled || (integrates && influences.forgets(suspects[i].place, cases[i].nudge()))) {
            fault = Fault::unknown;
        } else if (fault == Fault::lerp_by_dt && !influences.fades(suspects[i].place, cases[i].nudge())) {
            fault = Fault::euler_step;
        }
    }
}

} // namespace framelab::code
