#include "modules/code/script/faults.hpp"

#include "engine/timing/percentile.hpp"
#include "modules/code/script/thresholds.hpp"

#include <algorithm>
#include <array>
#include <numeric>

namespace framelab::code {
namespace {

bool is_near(double value, double expected, double share = ratio_tolerance) {
    return std::abs(value - expected) <= share * std::abs(expected);
}

std::vector<double> steps_of(const Curve& curve) {
    std::vector<double> steps;
    for (std::size_t frame = 1; frame < curve.values.size(); ++frame) {
        steps.push_back(curve.step(frame));
    }
    return steps;
}

/// The median size of its steps, apart from those of 0.
double usual_step(const Curve& curve) {
    std::vector<double> steps = steps_of(curve);
    std::erase(steps, 0);
    std::ranges::transform(steps, steps.begin(), [](double step) { return std::abs(step); });
    return steps.empty() ? 0 : median(steps);
}

/// The largest step that stands out from both its neighbours, by how far it does.
double largest_one_off(const Curve& curve) {
    const std::vector<double> steps = steps_of(curve);
    double largest = 0;
    for (std::size_t i = 0; i + 2 < steps.size(); ++i) {
        const double before = i > 0 ? steps[i - 1] : steps[i + 2];
        const double excess = std::min(std::abs(steps[i] - before), std::abs(steps[i] - steps[i + 1]));
        largest = excess > outstanding * std::max(std::abs(before), std::abs(steps[i + 1])) ? std::max(largest, excess)
                                                                                            : largest;
    }
    return largest;
}

/// Whether the frames that both have give the same values, however long they are.
bool agree_frame_by_frame(const Curve& a, const Curve& b) {
    return std::equal(a.values.begin(), a.values.begin() + std::min(std::ssize(a.values), std::ssize(b.values)),
                      b.values.begin(), [](double x, double y) { return x == y || is_near(x, y, rounding); });
}

double worst_error(const Curve& run, const Curve& reference, Duration until) {
    double worst = 0;
    for (std::size_t frame = 0; frame < run.values.size() && run.times[frame] <= until; ++frame) {
        worst = std::max(worst, error_at(run, frame, reference, {.window = reference_step}).value_or(0));
    }
    return worst;
}

/// What a variable does in the first empty frames in which it keeps moving: `per_frame`, `damping`, or none.
std::optional<Fault> fault_without_time(Experiment& experiment, std::size_t place) {
    // The frames between them are short, so that an accumulator keeps up.
    FrameTimes times;
    for (const Duration time : steady_frames(usual_frame / 4, experiment.time())) {
        for (std::size_t empty = 0; empty <= empty_frames_in_a_row; ++empty) {
            times.push_back(time + static_cast<std::int64_t>(empty) * empty_frame);
        }
    }
    const Curve curve = experiment.probed(place, times).value_or(Curve{times, {0}});
    const double size = curve.mean_size();
    for (std::size_t first = 1; first < curve.values.size(); first += empty_frames_in_a_row + 1) {
        const auto step = [&](std::size_t empty) { return curve.step(first + empty); };
        const double before = first > 1 ? curve.step(first - 1) : 0;
        const double after = first + empty_frames_in_a_row < curve.values.size() ? step(empty_frames_in_a_row) : 0;
        const double least = least_step_without_time * std::max({std::abs(before), std::abs(after), rounding * size});
        if (std::abs(step(0)) > least && std::abs(step(1)) > least) {
            // The steps' changes leave out the steady step of a target that itself moves in each frame.
            const double factor = (step(2) - step(1)) / (step(1) - step(0));
            const bool decays = !is_near(step(1), step(0), rounding) && factor > 0 &&
                                is_near(1 - (step(3) - step(2)) / (step(2) - step(1)), 1 - factor) &&
                                !is_near(factor, 1, least_damping);
            return decays ? Fault::damping : Fault::per_frame;
        }
    }
    return std::nullopt;
}

/// The evidence on one variable by itself.
class Case {
public:
    Case(Experiment& experiment, const Suspect& suspect)
        : experiment_(experiment), suspect_(suspect),
          reference_(experiment.curve(experiment.reference(), suspect.place)),
          doubled_(experiment.curve(experiment.doubled(), suspect.place)),
          worst_(experiment.curve(*suspect.worst, suspect.place)),
          without_time_(fault_without_time(experiment, suspect.place)) {}

    [[nodiscard]] Fault fault() {
        if (suspect_.is_random) {
            const bool goes_one_way = !reference_.is_whole() && is_near(reference_.distance(), reference_.range());
            return is_chance() ? Fault::chance : without_time_ && goes_one_way ? Fault::per_frame : Fault::unknown;
        }
        const bool settles = converges(experiment_, suspect_.place);
        const std::array<std::pair<Fault, std::function<bool()>>, 10> rules{{
            {Fault::rounded_step, [&] { return is_rounded(); }},
            {without_time_.value_or(Fault::unknown), [&] { return without_time_.has_value(); }},
            {Fault::impulse,
             [&] {
                 return largest_one_off(reference_) > 0 &&
                        is_near(largest_one_off(doubled_), 2 * largest_one_off(reference_));
             }},
            {Fault::dt_twice, [&] { return reference_.changes() > changes_of_motion && is_near(growth(), 0.5); }},
            {Fault::unstable, [&] { return blows_up(); }},
            {Fault::lost_remainder, [&] { return loses_remainder(); }},
            {Fault::one_tick_a_frame,
             [&] { return settles && moves_in_ticks() && is_clamped(usual_step(reference_)); }},
            {Fault::clamped, [&] { return settles && is_clamped(); }},
            {Fault::tunnelling, [&] { return settles && misses_event(); }},
            {Fault::euler_step, [&] { return settles && has_error_of_a_step(); }},
        }};
        const auto found = std::ranges::find_if(rules, [](const auto& rule) { return rule.second(); });
        return found != rules.end() ? found->first : Fault::unknown;
    }

    /// The share of a nudge that is gone an instant later. It is 1 for a value that each frame works out afresh.
    [[nodiscard]] double share_lost() {
        FrameTimes times = steady_frames(usual_frame, experiment_.time() / 3);
        const Duration nudged = times.back();
        times.push_back(nudged + instant);
        double least = 1;
        // A floor undoes a nudge from one side only.
        for (const double amount : {nudge(), -nudge()}) {
            const auto response = experiment_.response(times, {suspect_.place, amount}, {nudged});
            least = std::min(least, response ? 1 - response->back() : 0);
        }
        return least;
    }
    /// Whether a nudge to this variable changes another.
    [[nodiscard]] bool reaches(std::size_t other) {
        const FrameTimes times = steady_frames(usual_frame / 2, experiment_.time());
        const FrameTimes thirds{times[0], times[times.size() / 3], times[times.size() * 2 / 3]};
        if (nudged_.empty()) {
            for (const double amount : {nudge(), -nudge()}) {
                nudged_.push_back(
                    experiment_.probe(times, {.nudge = {suspect_.place, amount}, .nudged_after = thirds}));
            }
        }
        const std::optional<Curve> plain = experiment_.probed(other, times);
        return plain && std::ranges::any_of(nudged_, [&](const std::optional<Recording>& run) {
                   return run && !agree_frame_by_frame(experiment_.curve(*run, other), *plain);
               });
    }
    /// When it first leaves the reference in a run.
    [[nodiscard]] Duration onset(const Recording& run) const {
        const Curve curve = experiment_.curve(run, suspect_.place);
        std::size_t frame = 0;
        for (const double least = rounding * reference_.range();
             frame + 1 < run.times.size() && error_at(curve, frame, reference_).value_or(INFINITY) <= least;) {
            ++frame;
        }
        return run.times[frame];
    }
    [[nodiscard]] double nudge() const {
        const double size = std::min(reference_.range(), worst_.range());
        return std::max(large_nudge *
                            (size > rounding * reference_.range() ? size : reference_.range() + worst_.range()),
                        reference_.is_whole() ? 1.0 : 0.0);
    }

private:
    [[nodiscard]] std::optional<Curve> steady(Duration length, std::int64_t frames = 0) {
        return experiment_.steady(suspect_.place, length, frames);
    }

    /// How many times as far it moves when the steps are halved.
    [[nodiscard]] double growth() const { return reference_.distance() / doubled_.distance(); }
    /// It stands still in most frames of the reference.
    [[nodiscard]] bool moves_in_ticks() const { return 2 * reference_.changes() < reference_.values.size(); }

    /// It changes in some frames only, and the sooner or the more often the more frames there are.
    [[nodiscard]] bool is_chance() const {
        const std::vector<double>& means = suspect_.variable->means;
        const std::vector<Samples>& runs = suspect_.variable->runs;
        const auto by_frames = [](const Samples& a, const Samples& b) { return a.size() < b.size(); };
        const auto [slow, fast] = std::minmax_element(runs.begin(), runs.end(), by_frames);
        const double start = is_number(reference_.values[0]) ? reference_.values[0] : 0;
        return !is_near(static_cast<double>(reference_.changes()), static_cast<double>(reference_.values.size())) &&
               !slow->empty() &&
               (slow == fast ||
                std::abs(means[fast - runs.begin()] - start) > 2 * std::abs(means[slow - runs.begin()] - start));
    }

    /// Short steps move it by nothing, or by a whole unit, where long ones move it in proportion.
    [[nodiscard]] bool is_rounded() {
        const std::optional<Curve> slow = steady(slow_frame);
        const std::optional<Curve> slower = steady(2 * slow_frame);
        const bool is_stuck = reference_.distance() == 0;
        const bool moves_whole_units = reference_.is_whole() && without_time_;
        return slow && slower && slower->changes() > 2 && (is_stuck || moves_whole_units) &&
               is_near(usual_step(*slower), 2 * usual_step(*slow), rough_tolerance);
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
        return turns >= 2 && widest > outstanding * first_swing && worst_.range() > outstanding * reference_.range() &&
               is_near(growth(), 1, rough_tolerance);
    }

    /// It moves at even intervals, and frames of two thirds of one stretch each interval to two frames.
    [[nodiscard]] bool loses_remainder() {
        const std::vector<std::size_t> events = events_in(reference_);
        if (events.size() < 3 || reference_.changes() > 2 * events.size()) {
            return false;
        }
        const Duration interval =
            reference_step * static_cast<std::int64_t>(events.back() - events[1]) / (std::ssize(events) - 2);
        const std::optional<Curve> probe = steady(interval * 2 / 3, probe_frames);
        return probe && is_near(2.0 * static_cast<double>(probe->changes()), probe_frames);
    }

    /// Frames of the worst run's longest length, and longer ones, all move it alike; by `step`, if that is given.
    [[nodiscard]] bool is_clamped(std::optional<double> step = {}) {
        const Duration longest = longest_step(suspect_.worst->times);
        const std::optional<Curve> as_long = steady(longest, probe_frames);
        const std::optional<Curve> longer = steady(longest * 3 / 2, probe_frames);
        return as_long && longer && as_long->changes() > 2 && agree_frame_by_frame(*as_long, *longer) &&
               (!step || usual_step(*as_long) <= (1 + rough_tolerance) * *step);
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
        const auto first = std::ranges::upper_bound(events, static_cast<std::size_t>(slow_frame / reference_step));
        for (const Duration until :
             {experiment_.time(), first != events.end() ? reference_.times[*first] - slow_frame / 2 : 0ns}) {
            if (const double ratio = worst_error(*coarse, reference_, until) / worst_error(*fine, reference_, until);
                ratio > 2 * (1 - 2 * ratio_tolerance) && ratio < 4 * (1 + 2 * ratio_tolerance)) {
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
    std::optional<Fault> without_time_;
    std::vector<std::optional<Recording>> nudged_;
};

} // namespace

bool converges(const Experiment& experiment, std::size_t place) {
    const Curve reference = experiment.curve(experiment.reference(), place);
    const Curve doubled = experiment.curve(experiment.doubled(), place);
    return spread_of(doubled, reference, {.window = usual_frame / 2}) <= converged_spread &&
           reference.distance() <= converged_growth * doubled.distance();
}

void name_faults(Experiment& experiment, const std::vector<Suspect>& suspects) {
    std::vector<Case> cases;
    std::vector<Fault> own;
    cases.reserve(suspects.size());
    own.reserve(suspects.size());
    for (const Suspect& suspect : suspects) {
        own.push_back(cases.emplace_back(experiment, suspect).fault());
        suspect.variable->fault = own.back();
    }
    const std::size_t tried = std::min(suspects.size(), most_causes);
    const auto reaches = [&](std::size_t from, std::size_t to) {
        return from != to && cases[from].reaches(suspects[to].place);
    };
    const auto leaves_dt_out = [&](std::size_t i) { return own[i] == Fault::per_frame || own[i] == Fault::damping; };
    const auto causes = [&](std::size_t from, std::size_t to) {
        // These show by themselves, whatever else is wrong.
        const bool has_own =
            own[to] == Fault::clamped || own[to] == Fault::lost_remainder || own[to] == Fault::chance ||
            (own[to] == own[from] && (own[to] == Fault::tunnelling || own[to] == Fault::one_tick_a_frame));
        if (has_own || (own[from] == Fault::unknown && own[to] != Fault::unknown) || !reaches(from, to) ||
            (own[to] == Fault::per_frame && suspects[to].variable->type == ValueType::number &&
             !is_near(cases[to].share_lost(), 1))) {
            return false;
        }
        // Of two that act on each other, it is the one that leaves dt out, or else the one that goes wrong first.
        const Recording& run = *suspects[to].worst;
        return to >= tried || !reaches(to, from) ||
               (leaves_dt_out(from) != leaves_dt_out(to)
                    ? leaves_dt_out(from)
                    : cases[from].onset(run) + 2 * run.times[1] < cases[to].onset(run));
    };
    for (std::size_t to = 0; to < suspects.size(); ++to) {
        Verdict::Variable& variable = *suspects[to].variable;
        bool is_coupled = false;
        for (std::size_t from = 0; from < tried && variable.cause.empty(); ++from) {
            if (suspects[from].variable->fault != Fault::consequence && causes(from, to)) {
                variable.fault = Fault::consequence;
                variable.cause = suspects[from].variable->name;
            }
            is_coupled = is_coupled || (to < tried && reaches(from, to) && reaches(to, from));
        }
        // Three things have the error of Euler's step. Only a lerp is cured by the exponential, and a copy by nothing.
        if (variable.fault == Fault::euler_step && to < tried) {
            if (const double lost = cases[to].share_lost(); is_near(lost, 1)) {
                variable.fault = Fault::unknown;
            } else if (!is_coupled && lost > least_pull * in_seconds(instant)) {
                const auto recovery =
                    experiment.recovery(suspects[to].place, suspects[to].worst->times, exact_recovery);
                variable.fault = recovery == Experiment::Recovery::unalike ? Fault::lerp_by_dt : Fault::unknown;
            }
        }
    }
}

} // namespace framelab::code
