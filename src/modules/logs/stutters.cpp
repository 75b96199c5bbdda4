#include "modules/logs/stutters.hpp"

#include "engine/timing/percentile.hpp"

#include <fmt/format.h>

#include <numeric>

namespace framelab::logs {
namespace {

constexpr double stutter_factor = 2.5;
/// At hundreds of frames a second, a gap can be several times the usual one and still not be seen.
constexpr Duration least_lost = 4ms;
constexpr std::size_t moving_mean_gaps = 60;
/// Long gaps with at most this many others between them are felt as one stutter.
constexpr std::size_t most_gaps_between = 2;

template <typename Value>
Value median_of(std::span<const LoggedFrame> frames, Value LoggedFrame::*field) {
    std::vector<Value> all(frames.size());
    std::transform(frames.begin(), frames.end(), all.begin(), std::mem_fn(field));
    return median(std::move(all));
}

/// The first gaps have none before them, so they are judged by the log's opening, less its longest gap.
Duration opening_mean(const std::vector<Gap>& gaps) {
    const std::size_t count = std::min(moving_mean_gaps, gaps.size());
    Duration sum{};
    Duration longest{};
    for (const Gap& gap : std::span(gaps).first(count)) {
        sum += gap.length;
        longest = std::max(longest, gap.length);
    }
    return count > 1 ? (sum - longest) / static_cast<std::int64_t>(count - 1) : sum;
}

void find_cause(Stutter& stutter, const FrameLog& log, const LoggedFrame& usual) {
    // Work that is queued holds up a later frame, so the frames just before count too.
    const std::size_t first = stutter.longest.first_frame - std::min(stutter.longest.first_frame, 4U);
    const auto near = std::span(log.frames).subspan(first, stutter.longest.frame + 1 - first);
    const auto most = [&](Duration LoggedFrame::*time) -> const LoggedFrame& {
        return *std::max_element(near.begin(), near.end(),
                                 [&](const LoggedFrame& a, const LoggedFrame& b) { return a.*time < b.*time; });
    };
    const auto excess = [&](Duration LoggedFrame::*time) { return most(time).*time - usual.*time; };
    const Duration enough = std::max((stutter.longest.length - usual.length) / 2, 0ns);

    if (std::max(excess(&LoggedFrame::cpu), excess(&LoggedFrame::gpu)) > enough) {
        stutter.cause = excess(&LoggedFrame::cpu) > excess(&LoggedFrame::gpu) ? Cause::cpu : Cause::gpu;
    } else if (is_beside_mode_change(log, {{}, stutter.longest.frame, stutter.frame})) {
        stutter.cause = Cause::mode_change;
    } else if (excess(&LoggedFrame::in_present) > enough) {
        stutter.cause = Cause::present;
    } else if (!log.has_gpu &&
               from_milliseconds(log.frames[stutter.longest.frame].render_ms - usual.render_ms) > enough) {
        stutter.cause = Cause::gpu;
    }
    stutter.thread = stutter.cause == Cause::cpu ? most(&LoggedFrame::cpu).thread : CpuThread::unnamed;
    // A game that is held up further down the queue feels it a frame or two later.
    const auto around = std::span(log.frames).subspan(first, std::min(near.size() + 3, log.frames.size() - first));
    stutter.game_kept_pace = std::all_of(around.begin(), around.end(), [&](const LoggedFrame& frame) {
        return frame.length - usual.length < enough / 2;
    });
    for (const LoggedFrame& frame : near) {
        stutter.pso_misses += frame.pso_misses;
    }
}

} // namespace

std::vector<Gap> gaps_of(const FrameLog& log) {
    std::vector<Gap> gaps;
    gaps.reserve(log.frames.size());
    for (std::uint32_t frame = 0, first = 0; frame < log.frames.size(); ++frame) {
        const LoggedFrame& each = log.frames[frame];
        if (const Duration length = log.has_display_times ? each.longest_gap : each.length; length > 0ns) {
            gaps.push_back({length, frame, first});
        }
        first = each.shown || !log.has_display_times ? frame + 1 : first;
    }
    return gaps;
}

Duration median_length(std::span<const Gap> gaps) {
    std::vector<Duration> lengths(gaps.size());
    std::transform(gaps.begin(), gaps.end(), lengths.begin(), std::mem_fn(&Gap::length));
    return lengths.empty() ? 0ns : median(std::move(lengths));
}

LoggedFrame usual_frame(std::span<const LoggedFrame> frames) {
    std::array<std::size_t, thread_names.size()> busiest{};
    for (const LoggedFrame& frame : frames) {
        ++busiest.at(static_cast<std::size_t>(frame.thread));
    }
    return {.length = median_of(frames, &LoggedFrame::length),
            .cpu = median_of(frames, &LoggedFrame::cpu),
            .gpu = median_of(frames, &LoggedFrame::gpu),
            .in_present = median_of(frames, &LoggedFrame::in_present),
            .render_ms = median_of(frames, &LoggedFrame::render_ms),
            .gpu_percent = median_of(frames, &LoggedFrame::gpu_percent),
            .sync_interval = median_of(frames, &LoggedFrame::sync_interval),
            .thread = static_cast<CpuThread>(std::max_element(busiest.begin(), busiest.end()) - busiest.begin())};
}

Bound bound_of(const FrameLog& log, const LoggedFrame& usual) {
    const Duration most_of_frame = scaled(usual.length, 0.85);
    if (log.has_gpu ? usual.gpu >= most_of_frame && (usual.gpu >= usual.cpu || usual.thread == CpuThread::unnamed)
                    : usual.gpu_percent >= 97) {
        return Bound::gpu;
    }
    return usual.cpu >= most_of_frame ? Bound::cpu : log.has_cpu && log.has_gpu ? Bound::wait : Bound::unknown;
}

std::vector<Stutter> find_stutters(const FrameLog& log, const std::vector<Gap>& gaps, const LoggedFrame& usual) {
    std::vector<Stutter> stutters;
    std::vector<Duration> recent(moving_mean_gaps, opening_mean(gaps));
    Duration sum = std::reduce(recent.begin(), recent.end());
    for (std::size_t i = 0, last_long = 0; i < gaps.size() && !log.sampled; ++i) {
        const Gap& gap = gaps[i];
        const Duration mean = sum / std::ssize(recent);
        const Duration limit = std::max(scaled(mean, stutter_factor), mean + least_lost);
        if (gap.length > limit) {
            if (stutters.empty() || i - last_long - 1 > most_gaps_between) {
                stutters.push_back({.frame = gap.first_frame, .line = log.frames[gap.frame].line});
            }
            Stutter& stutter = stutters.back();
            ++stutter.frames;
            stutter.lost += gap.length - mean;
            stutter.longest = gap.length > stutter.longest.length ? gap : stutter.longest;
            last_long = i;
        }
        // Clipped, so that one freeze does not hide the stutters that follow it.
        const Duration counted = std::min(gap.length, limit);
        sum += counted - std::exchange(recent[i % recent.size()], counted);
    }
    Duration time = log.start;
    for (std::size_t frame = 0; Stutter & stutter : stutters) {
        for (; frame < stutter.frame; ++frame) {
            time += log.frames[frame].length;
        }
        stutter.time = time;
        find_cause(stutter, log, usual);
    }
    return stutters;
}

bool changes_mode(const FrameLog& log, std::size_t frame) {
    return frame > 0 && frame < log.frames.size() && log.frames[frame].mode != log.frames[frame - 1].mode &&
           log.frames[frame].mode != 0 && log.frames[frame - 1].mode != 0;
}

bool is_beside_mode_change(const FrameLog& log, const Gap& gap) {
    // Frames that were queued in the old mode are still on their way after a switch.
    for (std::size_t frame = gap.first_frame - std::min(gap.first_frame, 4U); frame <= gap.frame + 2U; ++frame) {
        if (changes_mode(log, frame)) {
            return true;
        }
    }
    return false;
}

Duration time_of(const FrameLog& log, std::size_t frame) {
    const auto before = std::span(log.frames).first(frame);
    return std::transform_reduce(before.begin(), before.end(), log.start, std::plus(),
                                 std::mem_fn(&LoggedFrame::length));
}

std::string cpu_in_words(CpuThread thread) {
    return thread == CpuThread::unnamed
               ? "the CPU"
               : fmt::format("the CPU's {} thread", thread_names.at(static_cast<std::size_t>(thread)));
}

std::string Stutter::cause_in_words() const {
    const std::array<std::string, cause_names.size()> words{cpu_in_words(thread), "the GPU", "a wait in Present",
                                                            "a change of present mode", ""};
    const std::string& main = words.at(static_cast<std::size_t>(cause));
    return pso_misses == 0 ? main
                           : fmt::format("{}{}{} PSO miss{}", main, main.empty() ? "" : ", with ", pso_misses,
                                         pso_misses > 1 ? "es" : "");
}

} // namespace framelab::logs
