#include "script/explanation.hpp"

#include "core/text.hpp"

#include <algorithm>
#include <functional>

namespace framelab {
namespace {

bool is_lower(const Sample& a, const Sample& b) {
    return a.value < b.value;
}

/// Whether it rises to its greatest value and falls again.
bool has_peak(const Samples& samples) {
    const auto top = std::max_element(samples.begin(), samples.end(), is_lower);
    return top != samples.end() && top->value > std::max(samples.front().value, samples.back().value);
}

/// Whether the first few frames give the same values, however long they are.
bool steps_by_frame(const Samples& slow, const Samples& fast) {
    constexpr std::size_t compared = 4;
    return std::min(slow.size(), fast.size()) >= compared && slow[1].time != fast[1].time &&
           slow[1].value != slow[2].value &&
           std::equal(slow.begin(), slow.begin() + compared, fast.begin(),
                      [](const Sample& a, const Sample& b) { return a.value == b.value; });
}

std::string kind_of(const Verdict::Variable& variable, std::size_t slow, std::size_t fast) {
    const auto cure = [](const char* kind, const char* lesson) {
        return fmt::format("{}: see the lesson `{}`.", kind, lesson);
    };
    const Samples& run = variable.runs[slow];
    if (steps_by_frame(run, variable.runs[fast])) {
        const double first = run[2].value - run[1].value;
        const double second = run[3].value - run[2].value;
        return std::abs(second) < 0.9999 * std::abs(first)
                   ? cure("It takes a step per frame, by a factor; raise that to a power of dt", "damping")
                   : cure("It takes a step per frame; multiply the step by dt", "cruise");
    }
    if (variable.spread > 1000) {
        return cure("It blows up when steps are long; split them", "spring");
    }
    if (slow == fast || variable.spreads[fast] > 0.7 * variable.spreads[slow]) {
        return {};
    }
    const Samples& reference = variable.reference;
    if (std::all_of(reference.begin(), reference.end(),
                    [](const Sample& each) { return each.value == std::round(each.value); })) {
        return cure("Its error shrinks with the step, as when a timer loses its remainder", "cooldown");
    }
    const bool settles =
        reference.size() > 8 && std::abs(reference.back().value - reference[reference.size() * 3 / 4].value) <
                                    0.05 * std::abs(reference.back().value - reference.front().value);
    return cure("Its error shrinks with the step, so dt is used, but not exactly",
                settles && !has_peak(reference) ? "follow" : "jump");
}

} // namespace

Explanation explain(const Verdict& verdict, const Verdict::Variable& variable) {
    const auto by_rate = [](const Schedule::Plan& a, const Schedule::Plan& b) { return a.rate.value < b.rate.value; };
    const auto slow = static_cast<std::size_t>(std::min_element(verdict.runs.begin(), verdict.runs.end(), by_rate) -
                                               verdict.runs.begin());
    const auto fast = static_cast<std::size_t>(std::max_element(verdict.runs.begin(), verdict.runs.end(), by_rate) -
                                               verdict.runs.begin());
    const auto worst = static_cast<std::size_t>(std::max_element(variable.spreads.begin(), variable.spreads.end()) -
                                                variable.spreads.begin());
    const std::string kind = kind_of(variable, slow, fast);
    const auto at = [&](std::size_t run) {
        return (verdict.runs[run].log ? "on " : "at ") + name_of(verdict.runs[run]);
    };
    if (!std::isfinite(variable.spread)) {
        return {fmt::format("{} stops being finite {}.", variable.name, at(worst)), kind};
    }
    const bool peaks = has_peak(variable.reference);
    const auto figure = [&](std::size_t run) {
        const Samples& samples = variable.runs[run];
        const double value = samples.empty() ? NAN
                             : peaks         ? std::max_element(samples.begin(), samples.end(), is_lower)->value
                                             : samples.back().value;
        return fmt::format(
            "{:.{}g}", value,
            std::abs(value) < 1000 || std::abs(value) >= 1e6 ? 3 : static_cast<int>(std::log10(std::abs(value))) + 1);
    };
    if (figure(slow) == figure(fast) || variable.runs[slow].empty() || variable.runs[fast].empty()) {
        return {fmt::format("{} strays by up to {:.3g}% of its range {}.", variable.name, variable.spread, at(worst)),
                kind};
    }
    return {fmt::format("{} {} at {} {} and {} {}.", variable.name, peaks ? "peaks" : "ends", figure(slow), at(slow),
                        figure(fast),
                        verdict.runs[fast].log || verdict.runs[slow].log
                            ? at(fast)
                            : fmt::format("at {:.5g}", verdict.runs[fast].rate.value)),
            kind};
}

std::string headline_of(const Verdict& verdict) {
    const auto count =
        std::count_if(verdict.variables.begin(), verdict.variables.end(), std::not_fn(&Verdict::Variable::independent));
    return count == 0 ? "Nothing depends on the frame rate."
                      : fmt::format("{} of {} depend{} on the frame rate.", count,
                                    counted(verdict.variables.size(), "variable"), count == 1 ? "s" : "");
}

} // namespace framelab
