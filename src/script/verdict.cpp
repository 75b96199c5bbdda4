#include "script/verdict.hpp"

#include "core/limits.hpp"
#include "script/sandbox.hpp"

#include <nlohmann/json.hpp>

#include <map>

namespace framelab {
namespace {

constexpr Hertz reference_rate{2000};
constexpr Duration leeway = 1ms;
constexpr double infinity = std::numeric_limits<double>::infinity();

std::map<std::string, Samples> watch(const Code& code, const Schedule::Plan& plan, Duration time, Progress& progress) {
    std::map<std::string, Samples> seen;
    Sandbox sandbox(code);
    const std::vector<Duration> times = frame_times(plan, time);
    for (std::size_t frame = 0; times[frame] <= time; ++frame) {
        if (frame > 0) {
            sandbox.update(times[frame] - times[frame - 1]);
        }
        sandbox.visit_numbers([&](const std::string& name, double value) {
            seen[name].push_back({times[frame], value});
            if (seen.size() > limits::max_watched) {
                fail("has more than the limit of {} global numbers; make some local", limits::max_watched);
            }
        });
        progress.report("Running the code", in_seconds(times[frame]) / in_seconds(time + 1ns));
    }
    return seen;
}

/// The least and the greatest finite value from one time to another; the wrong way round if there is none.
std::pair<double, double> range_of(const Samples& samples, Duration from, Duration to) {
    std::pair range(infinity, -infinity);
    auto sample =
        std::partition_point(samples.begin(), samples.end(), [&](const Sample& each) { return each.time < from; });
    for (; sample != samples.end() && sample->time <= to; ++sample) {
        range = std::isfinite(sample->value)
                    ? std::pair(std::min(range.first, sample->value), std::max(range.second, sample->value))
                    : range;
    }
    return range;
}

double spread_of(const Samples& run, const Samples& reference, Duration time) {
    constexpr double entirely = 100;
    const auto [least, most] = range_of(reference, 0ns, time);
    double spread = 0;
    for (const auto& [at, value] : run) {
        const auto [low, high] = range_of(reference, at - leeway, at + leeway);
        if (!std::isfinite(value)) {
            // A variable may start out as math.huge.
            if (reference.empty() || value != reference.front().value) {
                return infinity;
            }
        } else if (low > high) {
            spread = std::max(spread, entirely);
        } else if (const double error = std::max(low - value, value - high); error > 1e-12 * std::abs(value)) {
            spread = std::max(spread, most > least ? entirely * error / (most - least) : entirely);
        }
    }
    return spread;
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

std::string name_of(const Schedule::Plan& run) {
    return run.log ? "the log" : fmt::format("{:.5g} fps", run.rate.value);
}

Verdict check_code(const Code& code, std::vector<Schedule::Plan> runs, Duration time, double tolerance,
                   Progress& progress) {
    std::map<std::string, Verdict::Variable> variables;
    for (std::size_t run = 0; run < runs.size(); ++run) {
        for (auto& [name, samples] : watch(code, runs[run], time, progress)) {
            variables[name].runs.resize(runs.size());
            variables[name].runs[run] = std::move(samples);
        }
    }
    for (auto& [name, samples] : watch(code, {.rate = reference_rate}, time + leeway, progress)) {
        variables[name].reference = std::move(samples);
    }
    if (variables.empty()) {
        throw CodeError(code.name, 0, "has no global number to watch; a `local` is private");
    }
    Verdict verdict{std::move(runs), time, {}};
    for (auto& [name, variable] : variables) {
        variable.name = name;
        variable.runs.resize(verdict.runs.size());
        for (const Samples& run : variable.runs) {
            variable.spreads.push_back(spread_of(run, variable.reference, time));
            variable.spread = std::max(variable.spread, variable.spreads.back());
        }
        variable.independent = variable.spread <= tolerance;
        verdict.variables.push_back(std::move(variable));
    }
    return verdict;
}

bool Verdict::independent() const {
    return std::all_of(variables.begin(), variables.end(), std::mem_fn(&Variable::independent));
}

Json Verdict::json() const {
    Json json{{"independent", independent()}, {"variables", Json::array()}};
    for (const Variable& variable : variables) {
        Json finals = Json::object();
        for (std::size_t run = 0; run < runs.size(); ++run) {
            finals[runs[run].log ? "log" : fmt::format("{}", runs[run].rate.value)] =
                variable.runs[run].empty() ? Json() : Json(variable.runs[run].back().value);
        }
        json["variables"].push_back({{"name", variable.name},
                                     {"independent", variable.independent},
                                     {"spread", variable.spread},
                                     {"final", finals}});
    }
    return json;
}

} // namespace framelab
