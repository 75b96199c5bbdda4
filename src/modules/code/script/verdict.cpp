#include "modules/code/script/verdict.hpp"

#include "modules/code/script/foreign_code.hpp"
#include "modules/code/script/judge.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>

namespace framelab::code {

namespace {

/// With a shorter first frame.
std::vector<FrameTimes> out_of_step(std::vector<FrameTimes> runs) {
    for (FrameTimes& times : runs) {
        std::for_each(times.begin() + 1, times.end(),
                      [early = scaled(times[1], 0.37)](Duration& time) { time -= early; });
    }
    return runs;
}

} // namespace

std::vector<Duration> frame_times(const Schedule::Plan& plan, Duration time) {
    constexpr std::int64_t most_frames = 1'000'000;
    Schedule schedule;
    schedule.replan(plan);
    std::vector<Duration> times{0ns};
    for (Frame frame; frame.time <= time; times.push_back(frame.time)) {
        const Duration length = schedule.advance(frame);
        frame = {frame.index + 1, frame.time + length, length};
        if (frame.index > most_frames) {
            fail("--trace: the log has over a million frames in {:g} s, which is the limit for running code",
                 in_seconds(time));
        }
    }
    return times;
}

std::vector<FrameTimes> frames_of(const std::vector<Schedule::Plan>& runs, Duration time) {
    std::vector<FrameTimes> frames;
    for (const Schedule::Plan& run : runs) {
        frames.push_back(frame_times(run, time));
        frames.back().pop_back();
        if (frames.back().size() < 2) {
            fail("no frame of {} ends within {:g} s, so nothing ran; give a longer --time", name_of(run),
                 in_seconds(time));
        }
    }
    return frames;
}

std::string name_of(const Schedule::Plan& run) {
    return run.log ? "the log" : fmt::format("{:.5g} fps", run.rate.value);
}

std::string_view kind_of(Fault fault) {
    constexpr std::array<std::string_view, 15> kinds{
        "per_frame", "dt_twice",  "impulse", "integration", "integration", "damping",     "clamped", "clamped",
        "truncated", "truncated", "chance",  "tunnelling",  "unstable",    "consequence", "unknown"};
    return kinds.at(static_cast<std::size_t>(fault));
}

Verdict check_code(const Code& code, std::vector<Schedule::Plan> runs, const CheckRules& rules, Progress& progress) {
    Verdict verdict{std::move(runs), rules.time, rules.tolerance};
    // Code that runs, but cannot be judged, must still open in a picture. So that is an obstacle, and not an error.
    try {
        const std::vector<FrameTimes> frames = frames_of(verdict.runs, rules.time);
        Experiment experiment(code, Watcher(rules.ignored), rules.time, progress);
        if (is_for_defold(code)) {
            fail("{}", advice_on_engine(code));
        }
        verdict.variables = judge(experiment, frames, rules);
        // Round numbers can land every run exactly on a wall. Real frames do not, so it is tried out of step as well.
        if (verdict.independent() && experiment.reference().random_draws == 0) {
            const std::vector<Verdict::Variable> shifted = judge(experiment, out_of_step(frames), rules);
            if (std::any_of(shifted.begin(), shifted.end(),
                            [](const Verdict::Variable& each) { return each.fault == Fault::tunnelling; })) {
                verdict.variables = shifted;
            }
        }
        verdict.words = experiment.watcher().words();
    } catch (const CodeError&) {
        throw;
    } catch (const Error& error) {
        verdict.obstacle = error.what();
    }
    return verdict;
}

bool Verdict::independent() const {
    return obstacle.empty() && std::all_of(variables.begin(), variables.end(), std::mem_fn(&Variable::independent));
}

std::vector<const Verdict::Variable*> Verdict::worst_first() const {
    std::vector<const Variable*> all(variables.size());
    std::transform(variables.begin(), variables.end(), all.begin(), [](const Variable& each) { return &each; });
    const auto rank = [](const Variable* each) {
        return std::tuple(each->independent(), each->is_bookkeeping, each->fault == Fault::consequence,
                          each->fault == Fault::unknown);
    };
    std::stable_sort(all.begin(), all.end(), [&](const Variable* a, const Variable* b) { return rank(a) < rank(b); });
    return all;
}

Json Verdict::value_of(const Variable& variable, double value) const {
    // A variable's type is that of its last value, which others may not share.
    const bool is_word = variable.type == ValueType::word && value >= 0 && value < static_cast<double>(words.size());
    return is_word                               ? Json(words[static_cast<std::size_t>(value)])
           : variable.type == ValueType::boolean ? Json(value != 0)
                                                 : Json(value);
}

Json Verdict::json() const {
    Json json{{"independent", obstacle.empty() ? Json(independent()) : Json()}, {"variables", Json::array()}};
    for (const Variable& variable : variables) {
        Json finals = Json::object();
        for (std::size_t run = 0; run < runs.size(); ++run) {
            finals[runs[run].log ? "log" : fmt::format("{}", runs[run].rate.value)] =
                variable.runs[run].empty() ? Json() : value_of(variable, variable.runs[run].back().value);
        }
        json["variables"].push_back({{"name", variable.name},
                                     {"independent", variable.independent()},
                                     {"spread", variable.spread},
                                     {"kind", variable.fault ? Json(kind_of(*variable.fault)) : Json()},
                                     {"cause", variable.cause.empty() ? Json() : Json(variable.cause)},
                                     {"bookkeeping", variable.is_bookkeeping},
                                     {"final", finals}});
    }
    return json;
}

} // namespace framelab::code
