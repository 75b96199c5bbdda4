#include "modules/code/ships/exercise.hpp"

#include "engine/core/text.hpp"
#include "modules/code/script/explanation.hpp"
#include "modules/code/script/judge.hpp"

#include <algorithm>

namespace framelab::code::ships {
namespace {

/// The wrong lane with the largest error, if there is one.
std::optional<std::size_t> worst_lane(const Mark& mark) {
    const auto worst =
        std::ranges::max_element(mark.lanes, {}, [](Mark::Lane lane) { return std::pair(!lane.is_right, lane.error); });
    return worst->is_right ? std::nullopt : std::optional(worst - mark.lanes.begin());
}

} // namespace

const Lesson* lesson_of(const Options& options) {
    return options.lesson < lessons().size() ? &lessons()[options.lesson] : nullptr;
}

std::string obstacle_to_exercise(const Options& options, Progress& progress) {
    if (lesson_of(options) != nullptr && !options.judged.empty()) {
        fail("--judge needs --lesson own, since {} has a fixed answer", lesson_of(options)->name);
    }
    if (lesson_of(options) == nullptr) {
        return options.cure.empty()     ? "the lesson own needs a solution, from --cure or a block `lua solution`"
               : options.judged.empty() ? "the lesson own needs --judge, with the variable to compare"
                                        : "";
    }
    std::vector<Schedule::Plan> plans(options.lanes.size());
    std::ranges::transform(options.lanes, plans.begin(), [](Hertz rate) { return Schedule::Plan{rate}; });
    std::string why;
    try {
        why = options.cure.empty() ? "" : Exercise(options, plans, progress).mark({"cure", options.cure}, progress).why;
    } catch (const CodeError&) {
        // Running the lesson reports it.
    }
    return why.empty() ? ""
                       : fmt::format("the cure does not give the fixed answer of {}; for another answer, use --lesson "
                                     "own with --judge. {}",
                                     lesson_of(options)->name, why.substr(0, why.size() - 1));
}

Exercise::Exercise(const Options& options, std::vector<Schedule::Plan> plans, Progress& progress)
    : lesson_(lesson_of(options)), variable_(lesson_ != nullptr ? lesson_->variable : options.judged),
      plans_(std::move(plans)), tolerance_(options.tolerance),
      is_set_(options.is_exercise), solution_{"the solution", options.cure} {
    if (lesson_ != nullptr) {
        return;
    }
    const Experiment& reference = reference_.emplace(solution_, Watcher({}, variable_), own_length, progress);
    const std::vector<std::string> names = reference.watcher().names();
    place_ = std::ranges::find(names, variable_) - names.begin();
    if (!reference.reference().changing.contains(place_)) {
        std::vector<std::string> changing;
        for (const auto& [place, values] : reference.reference().changing) {
            changing.push_back(names[place]);
        }
        fail("--judge {}: the solution has no such variable that changes within {:g} s; it has {:.200}", variable_,
             in_seconds(own_length), changing.empty() ? "none" : join(changing, ", "));
    }
    if (const Mark own = against_solution(solution_, progress); !own.why.empty()) {
        fail("the solution does not solve its own exercise. {} Mend it, or change --lanes or --tolerance", own.why);
    }
}

Mark Exercise::mark(const Code& answer, Progress& progress) const {
    Mark mark = lesson_ != nullptr ? against_exact_curve(answer, progress) : against_solution(answer, progress);
    try {
        const Verdict verdict = mark.why.empty() || !is_set_ ? Verdict() : check_code(answer, plans_, {}, progress);
        const auto found = std::ranges::find(verdict.variables, variable_, &Verdict::Variable::name);
        if (found != verdict.variables.end() && found->independent() && !found->is_bookkeeping &&
            std::isfinite(mark.lanes[0].error)) {
            mark.why += " It is the same at every rate, but is not the exact curve.";
        }
    } catch (const CodeError&) {
        // Code that fails only in the reference's short frames gets no such remark.
    }
    return mark;
}

Mark Exercise::against_exact_curve(const Code& answer, Progress& progress) const {
    Mark mark;
    for (const Schedule::Plan& plan : plans_) {
        const Attempt attempt{*lesson_, answer, plan, progress};
        const double error = attempt.largest_error();
        // One start may hit the wall by luck, so none may pass through it.
        mark.lanes.push_back({error, error <= lesson_->tolerance && (lesson_->drawing != Lesson::Drawing::wall ||
                                                                     lesson_->reading.measure(attempt) == 0)});
    }
    if (const std::optional<std::size_t> worst = worst_lane(mark)) {
        const double error = mark.lanes[*worst].error;
        mark.why = error <= lesson_->tolerance
                       ? fmt::format("At {}, some starts pass through the wall.", name_of(plans_[*worst]))
                       : fmt::format("At {}, {} is off by up to {}, and {} is allowed.", name_of(plans_[*worst]),
                                     variable_, figure(error), lesson_->tolerance);
    }
    return mark;
}

Mark Exercise::against_solution(const Code& answer, Progress& progress) const {
    const std::vector<FrameTimes> frames = frames_of(plans_, own_length);
    const Experiment& solution = reference_.value();
    Mark mark;
    try {
        Experiment experiment(answer, solution.watcher(), own_length, progress);
        mark.curves =
            judge_against(solution.curve(solution.reference(), place_), place_, experiment, frames, tolerance_);
    } catch (const CodeError&) {
        throw;
    } catch (const Error& too_large) {
        throw CodeError(answer.name, 0, "cannot be judged: " + without_advice_on_flags(too_large.what()));
    }
    for (const double spread : mark.curves.spreads) {
        mark.lanes.push_back({spread, spread <= tolerance_});
    }
    if (const std::optional<std::size_t> worst = worst_lane(mark)) {
        const double error = mark.lanes[*worst].error;
        mark.why = mark.curves.runs[*worst].empty() ? fmt::format("The code has no variable {}.", variable_)
                   : solution.curve(solution.reference(), place_).is_discrete
                       ? fmt::format("At {}, {} does not always have the solution's value.", name_of(plans_[*worst]),
                                     variable_)
                   : std::isfinite(error)
                       ? fmt::format("At {}, {} is off by up to {}% of the curve's range, and {:g}% is allowed.",
                                     name_of(plans_[*worst]), variable_, figure(error), tolerance_)
                       : fmt::format("At {}, {} stops being finite.", name_of(plans_[*worst]), variable_);
    }
    return mark;
}

} // namespace framelab::code::ships
