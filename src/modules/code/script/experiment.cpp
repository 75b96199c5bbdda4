#include "modules/code/script/experiment.hpp"

#include "engine/core/text.hpp"
#include "modules/code/script/sandbox.hpp"
#include "modules/code/script/thresholds.hpp"

#include <algorithm>
#include <utility>

namespace framelab::code {

FrameTimes steady_frames(Duration length, Duration end) {
    FrameTimes times;
    for (Duration time{}; time <= end; time += length) {
        times.push_back(time);
    }
    return times;
}

Duration longest_step(const FrameTimes& times) {
    Duration longest{};
    for (std::size_t frame = 1; frame < times.size(); ++frame) {
        longest = std::max(longest, times[frame] - times[frame - 1]);
    }
    return longest;
}

Experiment::Experiment(const Code& code, Watcher watcher, Duration time, Progress& progress)
    : code_(code), time_(time), progress_(progress), watcher_(std::move(watcher)),
      reference_(record(steady_frames(reference_step, time + 2 * reference_step))),
      doubled_(record(steady_frames(2 * reference_step, time))) {}

Recording Experiment::record(FrameTimes times, const Variation& variation) {
    constexpr std::size_t most_values = 24'000'000;
    Recording recording{std::move(times)};
    const std::size_t frames = recording.times.size();
    const std::size_t most_changing = std::min(max_watched, most_values / frames);
    Sandbox sandbox(code_);
    if (variation.seed != 0) {
        sandbox.reseed(variation.seed);
    }
    bool drew_before = false;
    std::vector<std::vector<double>*> tracks;
    const auto keep = [&](std::size_t frame, const std::vector<double>& values) {
        recording.initial.resize(values.size(), absent);
        tracks.resize(values.size());
        for (std::size_t place = 0; place < values.size(); ++place) {
            if (frame == 0) {
                recording.initial[place] = values[place];
            } else if (tracks[place] == nullptr && !are_equal(values[place], recording.initial[place])) {
                if (recording.changing.size() == most_changing) {
                    fail("it has more than the limit of {} values that change, such as {}; leave some out with "
                         "--ignore NAME",
                         with_commas(most_changing), watcher_.places()[place].name);
                }
                tracks[place] = &recording.changing[place];
                tracks[place]->reserve(frames);
                tracks[place]->assign(frame, recording.initial[place]);
            }
            if (tracks[place] != nullptr) {
                tracks[place]->push_back(values[place]);
            }
        }
    };
    for (std::size_t frame = 0; frame < frames; ++frame) {
        if (frame > 0) {
            const std::int64_t before = sandbox.random_draws();
            sandbox.update(recording.times[frame] - recording.times[frame - 1]);
            const std::int64_t draws = sandbox.random_draws() - before;
            recording.random_draws += draws;
            recording.frames_drawing_again += std::exchange(drew_before, draws > 0) && draws > 0 ? 1 : 0;
        }
        const bool is_nudged = std::ranges::count(variation.nudged_after, recording.times[frame]) > 0;
        sandbox.inspect([&](lua_State* lua) {
            keep(frame, watcher_.read(lua, is_nudged ? std::optional(variation.nudge) : std::nullopt));
        });
        progress_.report("Running the code", static_cast<double>(frame) / static_cast<double>(frames));
    }

    recording.instructions = sandbox.instructions_run();
    return recording;
}

std::optional<Recording> Experiment::probe(FrameTimes times, const Variation& variation) {
    try {
        return record(std::move(times), variation);
    } catch (const Error&) {
        return std::nullopt;
    }
}

std::optional<Curve> Experiment::probed(std::size_t place, const FrameTimes& times) {
    const auto [entry, is_new] = probes_.try_emplace(times);
    std::optional<Recording>& recording = entry->second;
    if (is_new) {
        recording = probe(times, {});
    }
    return recording ? std::optional(curve(*recording, place)) : std::nullopt;
}

std::optional<std::vector<double>> Experiment::response(const FrameTimes& times, Watcher::Nudge nudge,
                                                        const FrameTimes& after) {
    const std::optional<Curve> plain = probed(nudge.place, times);
    const std::optional<Recording> nudged = probe(times, {.nudge = nudge, .nudged_after = after});
    if (!plain || !nudged) {
        return std::nullopt;
    }
    std::vector<double> offsets = curve(*nudged, nudge.place).values;
    std::ranges::transform(offsets, plain->values, offsets.begin(),
                           [&](double with, double without) { return (with - without) / nudge.amount; });
    return offsets;
}

Experiment::Recovery Experiment::recovery(std::size_t place, std::span<const Duration> frames, double tolerance) {
    constexpr std::int64_t parts = 4;
    FrameTimes split{0ns};
    FrameTimes nudged;
    for (std::size_t frame = 1; frame < frames.size(); ++frame) {
        for (std::int64_t part = 1; part <= parts; ++part) {
            split.push_back(frames[frame - 1] + (frames[frame] - frames[frame - 1]) * part / parts);
        }
        // A camera may wait at the edge of its level, which undoes a nudge.
        if (nudged.empty() || frames[frame] - nudged.back() >= time_ / nudges) {
            nudged.push_back(frames[frame]);
        }
    }
    const Watcher::Nudge nudge{place, small_nudge * curve(reference_, place).range()};
    const auto coarse = response({frames.begin(), frames.end()}, nudge, nudged);
    const auto fine = response(split, nudge, nudged);
    Recovery found = Recovery::none;
    for (std::size_t frame = 1; coarse && fine && frame < frames.size(); ++frame) {
        const double left = (*coarse)[frame];
        if (100 * std::abs(left - (*fine)[frame * parts]) > tolerance) {
            return Recovery::unalike;
        }
        found = 100 * std::abs(left - std::round(left)) > tolerance ? Recovery::alike : found;
    }
    return found;
}

void Experiment::sample(const FrameTimes& times, std::int64_t seed, std::span<const Duration> moments,
                        const std::function<void(std::size_t, const std::vector<double>&)>& see) {
    Sandbox sandbox(code_);
    sandbox.reseed(seed);
    for (std::size_t moment = 0, frame = 1; moment < moments.size(); ++moment) {
        for (; frame < times.size() && times[frame] <= moments[moment]; ++frame) {
            sandbox.update(times[frame] - times[frame - 1]);
        }
        sandbox.inspect([&](lua_State* lua) { see(moment, watcher_.read(lua)); });
        progress_.report("Trying other seeds", static_cast<double>(moment) / static_cast<double>(moments.size()));
    }
}

Curve Experiment::curve(const Recording& recording, std::size_t place) const {
    const ValueType type = watcher_.places()[place].type;
    const auto found = recording.changing.find(place);
    return {
        recording.times,
        found != recording.changing.end()
            ? found->second
            : std::vector(recording.times.size(), place < recording.initial.size() ? recording.initial[place] : absent),
        type == ValueType::boolean || type == ValueType::word};
}

} // namespace framelab::code
