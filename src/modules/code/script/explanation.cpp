#include "modules/code/script/explanation.hpp"

#include "engine/core/text.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>
#include <functional>

namespace framelab::code {
namespace {

using Variable = Verdict::Variable;

/// In a cure, @ stands for the variable.
struct Remedy {
    std::string_view reason;
    std::string_view cure;
    std::string_view lesson;
};

constexpr Remedy on_a_timer{
    "It happens once a frame. Do it on a timer:",
    "timer = timer + dt  while timer >= interval do timer = timer - interval  --[[ do it ]] end", "cooldown"};

/// In the order of Fault.
constexpr std::array<Remedy, 13> remedies{{
    {"It takes a step in every frame, however short that is. Give the step per second, and multiply it by dt:",
     "@ = @ + per_second * dt", "cruise"},
    {"Its step is multiplied by dt twice. Keep speeds per second, and multiply by dt once:",
     "@ = @ + per_second * dt  -- with no dt in per_second", ""},
    {"A push that happens once is multiplied by dt. Leave dt out of it:", "@ = @ + push", ""},
    {"Its speed changes during a frame, but one speed is used for the whole step. Use the mean of the old and the new:",
     "@ = @ + (old_speed + new_speed) / 2 * dt", "jump"},
    {"It closes a share of rate * dt of a gap, which is right only for short steps. Use the exponential:",
     "@ = @ + (target - @) * (1 - math.exp(-rate * dt))", "follow"},
    {"It, or its distance from a target, is multiplied by the same factor in every frame. Raise the factor to a power "
     "of dt:",
     "@ = target + (@ - target) * factor ^ (60 * dt)  -- target is 0 for friction", "damping"},
    {"Long frames are cut short, and the rest of their time is lost. Split them into steps instead:",
     "local steps = math.ceil(dt / longest)  for _ = 1, steps do step(dt / steps) end", "spring"},
    {"It takes at most one tick in a frame, so a long frame falls behind. Use `while` in place of `if`:",
     "while accumulator >= step do accumulator = accumulator - step  --[[ one tick ]] end", "cooldown"},
    {"Each frame's step is rounded, and the fraction is lost. Keep the fraction, and round only a copy:",
     "@ = @ + per_second * dt  whole = math.floor(@ + 0.5)", ""},
    {"What is left over at each event is thrown away, as when a timer is reset to 0. Carry it over:",
     "while timer >= interval do timer = timer - interval  --[[ do it ]] end", "cooldown"},
    {"It has the same chance in every frame. Give the chance as a rate per second:",
     "if math.random() < rate * dt then", ""},
    {"A long step jumps over a test that short steps meet. Test the whole step, from the old value to the new:",
     "if old <= edge and new >= edge then", "wall"},
    {"It overshoots further with each long step. Split long steps into short ones:",
     "local steps = math.ceil(dt / longest)  for _ = 1, steps do step(dt / steps) end", "spring"},
}};

std::string subject_of(const Variable& variable) {
    return variable.type == ValueType::length ? "the length of " + variable.name.substr(1) : variable.name;
}

/// "bullets.1.x" as "bullets[1].x".
std::string in_lua(const std::string& name) {
    std::string text;
    for (const std::string& key : split(name, '.')) {
        text += parse_number(key) ? '[' + key + ']' : text.empty() ? key : '.' + key;
    }
    return text;
}

bool has_hitches(const Schedule::Plan& run) {
    return !run.hitches.empty() || run.regular_hitch.at > 0ns;
}

bool is_lower(const Sample& a, const Sample& b) {
    return a.value < b.value;
}

/// Whether it rises to its greatest value and falls again.
bool has_peak(const Samples& samples) {
    const auto top = std::max_element(samples.begin(), samples.end(), is_lower);
    return top != samples.end() && top->value > std::max(samples.front().value, samples.back().value);
}

/// Compares one run with the one nearest 60 fps, which is the rate that code is usually tuned at.
class Contrast {
public:
    Contrast(const Verdict& verdict, const Variable& variable)
        : verdict_(verdict), variable_(variable), subject_(subject_of(variable)) {
        const auto nearest = [&](double rate, std::size_t but) {
            std::size_t best = but;
            const auto off = [&](std::size_t run) { return std::abs(std::log(verdict.runs[run].rate.value / rate)); };
            for (std::size_t run = 0; run < verdict.runs.size(); ++run) {
                best = run != but && (best == but || off(run) < off(best)) ? run : best;
            }
            return best;
        };
        const std::size_t worst =
            std::max_element(variable.spreads.begin(), variable.spreads.end()) - variable.spreads.begin();
        const bool at_any_rate = variable.fault == Fault::per_frame || variable.fault == Fault::dt_twice ||
                                 variable.fault == Fault::impulse || variable.fault == Fault::damping ||
                                 variable.fault == Fault::chance || variable.fault == Fault::rounded_step;
        usual_ = nearest(60, at_any_rate ? verdict.runs.size() : worst);
        if (!at_any_rate && (variable.spreads[usual_] > variable.spread / 2 || has_hitches(verdict.runs[worst]))) {
            // That one is about as wrong, so the best run shows the difference, or else the reference.
            usual_ = std::min_element(variable.spreads.begin(), variable.spreads.end()) - variable.spreads.begin();
            usual_ = (variable.spreads[usual_] > variable.spread / 2 || has_hitches(verdict.runs[worst])) &&
                             variable.means.empty()
                         ? worst
                         : usual_;
        }
        odd_ = at_any_rate ? nearest(144, usual_) : worst;
        compares_distance_ = (at_any_rate && variable.fault != Fault::damping) || variable.fault == Fault::clamped ||
                             variable.fault == Fault::one_tick_a_frame || variable.fault == Fault::lost_remainder;
        // The reference of such a fault is far from any real frame rate.
        compares_distance_ = compares_distance_ && (!at_any_rate || usual_ != odd_);
        if (!std::isfinite(variable.spread)) {
            odd_ = worst;
        }
    }

    [[nodiscard]] std::string sentence() const {
        const Schedule::Plan& run = verdict_.runs[odd_];
        const std::string opening =
            fmt::format("{} {}{}, ", run.log ? "On" : "At", name_of(run), has_hitches(run) ? " with hitches" : "");
        if (!std::isfinite(variable_.spread)) {
            return opening + subject_ + " stops being finite.";
        }
        for (const auto attempt :
             {&Contrast::by_distribution, &Contrast::by_distance, &Contrast::by_peak, &Contrast::by_moment}) {
            if (const std::string words = !odd().empty() && !usual().empty() ? (this->*attempt)() : "";
                !words.empty()) {
                return opening + words + '.';
            }
        }
        return is_discrete() ? opening + subject_ + " changes at other times than with very short frames."
                             : fmt::format("{}{} is off by up to {}% of its range.", opening, subject_,
                                           figure(variable_.spreads[odd_]));
    }

private:
    [[nodiscard]] const Samples& odd() const { return variable_.runs[odd_]; }
    [[nodiscard]] const Samples& usual() const { return usual_ == odd_ ? variable_.reference : variable_.runs[usual_]; }
    [[nodiscard]] std::string at_usual() const {
        return usual_ == odd_              ? "with very short frames"
               : verdict_.runs[usual_].log ? "on the log"
                                           : fmt::format("at {:.5g}{}", verdict_.runs[usual_].rate.value,
                                                         verdict_.runs[odd_].log ? " fps" : "");
    }
    [[nodiscard]] bool is_discrete() const {
        return variable_.type == ValueType::boolean || variable_.type == ValueType::word;
    }
    [[nodiscard]] std::string against(std::string_view verb, const std::string& one, const std::string& other) const {
        return one == other ? "" : fmt::format("{} {} {}, against {} {}", subject_, verb, one, other, at_usual());
    }

    [[nodiscard]] std::string by_distribution() const {
        if (variable_.means.empty()) {
            return {};
        }
        const std::vector<double>& wide = variable_.deviations;
        const bool differs_in_width =
            std::abs(wide[odd_] - wide[usual_]) > std::abs(variable_.means[odd_] - variable_.means[usual_]);
        return differs_in_width
                   ? against("ends with a standard deviation of", figure(wide[odd_]), figure(wide[usual_]))
                   : against("ends with a mean of", figure(variable_.means[odd_]), figure(variable_.means[usual_]));
    }

    [[nodiscard]] std::string by_distance() const {
        const auto distance = [&](const Samples& samples) {
            double sum = 0;
            for (std::size_t i = 1; i < samples.size(); ++i) {
                sum += is_discrete() ? (samples[i].value != samples[i - 1].value ? 1 : 0)
                                     : std::abs(samples[i].value - samples[i - 1].value);
            }
            return sum;
        };
        const double ratio = distance(odd()) / distance(usual());
        if (!compares_distance_ || !std::isfinite(ratio) || std::abs(ratio - 1) < 0.1 ||
            (!is_discrete() && has_peak(usual()))) {
            return {};
        }
        const bool counts = variable_.type == ValueType::length || variable_.fault == Fault::lost_remainder;
        return ratio == 0 ? fmt::format("{} does not change at all, though it does {}", subject_, at_usual())
                          : fmt::format("{} {} {:.{}g} times as {} as {}", subject_,
                                        is_discrete() || counts ? "changes" : "moves", ratio, ratio < 10 ? 2 : 3,
                                        is_discrete() ? "often"
                                        : counts      ? "much"
                                                      : "far",
                                        at_usual());
    }

    [[nodiscard]] std::string by_peak() const {
        const auto peak = [](const Samples& samples) {
            return std::max_element(samples.begin(), samples.end(), is_lower)->value;
        };
        const bool differs = std::abs(peak(odd()) - peak(usual())) > 0.02 * std::abs(peak(usual()));
        return !is_discrete() && differs && (has_peak(usual()) || has_peak(odd())) &&
                       variable_.fault != Fault::tunnelling
                   ? against("peaks at", figure(peak(odd())), figure(peak(usual())))
                   : "";
    }

    /// At the frame of the slower run at which the two are furthest apart.
    [[nodiscard]] std::string by_moment() const {
        const bool odd_is_slower = odd().size() <= usual().size();
        const Samples& faster = odd_is_slower ? usual() : odd();
        std::vector<std::pair<Sample, Sample>> pairs;
        for (const Sample& slow : odd_is_slower ? odd() : usual()) {
            pairs.emplace_back(slow, std::partition_point(faster.begin() + 1, faster.end(), [&](const Sample& each) {
                                   return each.time <= slow.time + 1us;
                               })[-1]);
        }
        // A difference that lasts, and not that of an event which lands a frame late.
        const auto apart = [&](std::size_t i) {
            return i < pairs.size() ? std::abs(pairs[i].first.value - pairs[i].second.value) : INFINITY;
        };
        const auto lasting = [&](std::size_t i) {
            return std::min({apart(i), apart(i + 1), apart(i + 2)}) + 1e-3 * apart(i);
        };
        std::size_t best = 0;
        for (std::size_t i = 0; i < pairs.size(); ++i) {
            best = lasting(i) > lasting(best) ? i : best;
        }
        const std::pair<Sample, Sample> furthest = pairs[best];
        const auto text = [&](const Sample& sample) {
            return is_discrete() ? to_text(verdict_.value_of(variable_, sample.value)) : figure(sample.value);
        };
        const std::string one = text(odd_is_slower ? furthest.first : furthest.second);
        const std::string other = text(odd_is_slower ? furthest.second : furthest.first);
        return one == other
                   ? ""
                   : against("is", fmt::format("{} after {:.3g} s", one, in_seconds(furthest.first.time)), other);
    }

    const Verdict& verdict_;
    const Variable& variable_;
    std::string subject_;
    std::size_t odd_ = 0;
    std::size_t usual_ = 0;
    bool compares_distance_ = false;
};

} // namespace

std::string figure(double value) {
    const double size = std::abs(value);
    return size >= 100 && size < 1e6 ? fmt::format("{:.0f}", value) : fmt::format("{:.3g}", size < 1e-9 ? 0 : value);
}

Explanation explain(const Verdict& verdict, const Variable& variable) {
    Explanation explanation{Contrast(verdict, variable).sentence()};
    const Fault fault = variable.fault.value_or(Fault::unknown);
    if (fault == Fault::consequence) {
        explanation.reason = fmt::format("That follows from {}, so mend that first.", variable.cause);
    } else if (fault != Fault::unknown) {
        const Remedy& remedy = fault == Fault::per_frame && variable.type != ValueType::number
                                   ? on_a_timer
                                   : remedies.at(static_cast<std::size_t>(fault));
        explanation = {explanation.symptom, std::string(remedy.reason),
                       join(split(remedy.cure, '@'), in_lua(variable.name)), std::string(remedy.lesson)};
    }
    return explanation;
}

std::string headline_of(const Verdict& verdict) {
    if (!verdict.obstacle.empty()) {
        return "This code cannot be judged.";
    }
    const auto count =
        std::count_if(verdict.variables.begin(), verdict.variables.end(), std::not_fn(&Variable::independent));
    return count == 0 ? "Nothing depends on the frame rate."
                      : fmt::format("{} of {} depend{} on the frame rate.", count,
                                    counted(verdict.variables.size(), "variable"), count == 1 ? "s" : "");
}

std::string without_advice_on_flags(const std::string& obstacle) {
    return obstacle.substr(0, obstacle.find("--") != std::string::npos ? obstacle.rfind("; ") : std::string::npos);
}

std::vector<std::string> ways_to_accept(const Verdict& verdict) {
    constexpr double small_percent = 10;
    constexpr double very_low_fps = 30;
    double worst = 0;
    double fastest_failing = 0;
    for (const Variable& variable : verdict.variables) {
        worst = std::max(worst, variable.spread);
        for (std::size_t run = 0; run < verdict.runs.size(); ++run) {
            fastest_failing =
                variable.spreads[run] > verdict.tolerance
                    ? std::max(fastest_failing, verdict.runs[run].log ? INFINITY : verdict.runs[run].rate.value)
                    : fastest_failing;
        }
    }
    std::vector<std::string> ways;
    if (worst > verdict.tolerance && worst <= small_percent) {
        ways.push_back(fmt::format("The error is small: at most {:.2g}% of a variable's range. If no player would "
                                   "notice that, add --tolerance {:g}.",
                                   worst, std::floor(worst) + 1));
    }
    std::vector<std::string> faster;
    for (const Schedule::Plan& run : verdict.runs) {
        if (!run.log && run.rate.value > fastest_failing) {
            faster.push_back(print_number(run.rate.value));
        }
    }
    if (fastest_failing > 0 && fastest_failing < very_low_fps && !faster.empty()) {
        ways.push_back(
            fmt::format("Of the rates tried, it appears only at {:g} fps or less. To accept that, add --rates {}.",
                        fastest_failing, join(faster, ",")));
    }
    return ways;
}

} // namespace framelab::code
