#include "modules/logs/stutters.hpp"

#include "engine/timing/percentile.hpp"
#include "modules/logs/thresholds.hpp"

#include <fmt/format.h>

#include <numeric>

namespace framelab::logs {
namespace {

/// The earliest frame that may still be in the queue as `frame` begins.
std::size_t earliest_queued(std::uint32_t frame) {
    return frame - std::min(frame, queue_depth);
}

/// What a gap must pass to be a stutter in a phase.
Duration stutter_limit(const Phase& phase, std::span<const Gap> gaps, Duration median_gap) {
    // A game that outruns its screen has gaps of one, two and three frames, of which the median sees only the first.
    const bool outruns =
        static_cast<double>(gaps.size()) < (1 - outrunning_share) * static_cast<double>(phase.end - phase.first);
    const Duration usual =
        std::max(median_gap, outruns ? phase.pace * static_cast<std::int64_t>(phase.end - phase.first) /
                                           std::max<std::int64_t>(std::ssize(gaps), 1)
                                     : 0ns);
    // Where frames alternate, nearly every two in a row hold a long one.
    std::vector<Duration> longer_of_two{0ns};
    for (std::size_t i = 1; i < gaps.size(); ++i) {
        longer_of_two.push_back(std::max(gaps[i - 1].length, gaps[i].length));
    }
    std::sort(longer_of_two.begin(), longer_of_two.end());
    return std::max(
        {scaled(usual, stutter_ratio), scaled(percentile(longer_of_two, 0.25), over_alternation), least_stutter - 1ns});
}

/// Of the columns of work, or else of waits, the one that best explains a gap's excess.
const TimeColumn* explaining_column(const FrameLog& log, const Phase& phase, const Gap& gap, Duration excess,
                                    bool waits) {
    constexpr std::size_t around = 100; // frames, which give a column's usual value
    const TimeColumn* best = nullptr;
    double best_score = -INFINITY;
    for (const TimeColumn& column : log.time_columns) {
        const auto values = [&](std::size_t from, std::size_t to) {
            return std::span(column.ms).subspan(from, std::min(to, column.ms.size()) - from);
        };
        const auto near = values(earliest_queued(gap.first_frame), gap.frame + queue_depth);
        const auto wider = values(std::max<std::size_t>(phase.first + around, gap.frame) - around,
                                  std::min(gap.frame + around, phase.end));
        const double usual = median(std::vector(wider.begin(), wider.end()));
        const double share = (std::ranges::max(near) - usual) / in_milliseconds(excess);
        // Of a sum and its part, which explain as much, the part says more.
        const double score = std::min(share, 1.0) - 0.1 * usual / in_milliseconds(phase.pace);
        // Work that is usually longer than several frames is not a part of one.
        const bool fits = column.is_wait || usual < queue_depth * in_milliseconds(phase.pace);
        if (column.is_wait == waits && fits && share > explaining_share && score > best_score) {
            best = &column;
            best_score = score;
        }
    }
    return best;
}

void find_cause(Stutter& stutter, const FrameLog& log, const Phase& phase, Duration usual_gap) {
    const Gap& gap = stutter.longest;
    const TimeColumn* column = explaining_column(log, phase, gap, gap.length - usual_gap, false);
    if (column == nullptr && is_beside_mode_change(log, {{}, gap.frame, stutter.frame})) {
        stutter.cause = Cause::mode_change;
    } else if (column = column != nullptr ? column : explaining_column(log, phase, gap, gap.length - usual_gap, true);
               column != nullptr) {
        stutter.cause = column->cause;
        stutter.column = column->name;
    }
    const std::size_t first = earliest_queued(gap.first_frame);
    const auto near = std::span(log.frames).subspan(first, gap.frame + 1 - first);
    stutter.thread =
        stutter.cause == Cause::cpu ? std::ranges::max(near, {}, &LoggedFrame::cpu).thread : CpuThread::unnamed;
    for (const LoggedFrame& frame : near) {
        stutter.pso_misses += frame.pso_misses;
    }
}

} // namespace

LoggedFrame usual_frame(std::span<const LoggedFrame> frames) {
    std::array<std::size_t, thread_names.size()> busiest{};
    for (const LoggedFrame& frame : frames) {
        ++busiest.at(static_cast<std::size_t>(frame.thread));
    }
    return {.length = median(mapped(frames, &LoggedFrame::length)),
            .cpu = median(mapped(frames, &LoggedFrame::cpu)),
            .gpu = median(mapped(frames, &LoggedFrame::gpu)),
            .in_present = median(mapped(frames, &LoggedFrame::in_present)),
            .render_ms = median(mapped(frames, &LoggedFrame::render_ms)),
            .generated = median(mapped(frames, &LoggedFrame::generated)),
            .gpu_percent = median(mapped(frames, &LoggedFrame::gpu_percent)),
            .sync_interval = median(mapped(frames, &LoggedFrame::sync_interval)),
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

std::vector<Stutter> find_stutters(const FrameLog& log, const std::vector<Phase>& phases, std::vector<Gap>& gaps) {
    std::vector<Duration> limits;
    std::vector<Duration> usual_gaps;
    for (const Phase& phase : phases) {
        const std::span<const Gap> own = phase.gaps_among(gaps);
        usual_gaps.push_back(median_length(own));
        limits.push_back(stutter_limit(phase, own, usual_gaps.back()));
    }
    const auto phase_of = [&](std::size_t frame) {
        return std::ranges::upper_bound(phases, frame, {}, &Phase::first) - phases.begin() - 1;
    };
    std::vector<Stutter> stutters;
    Duration time = log.start;
    for (std::size_t frame = 0; Gap & gap : gaps) {
        for (; frame < gap.first_frame; ++frame) {
            time += log.frames[frame].length;
        }
        // The screen follows a change of rate a few frames late, so beside one the slower phase decides.
        const Duration limit =
            std::max(limits[phase_of(earliest_queued(gap.frame))], limits[phase_of(gap.frame + queue_depth)]);
        gap.is_stutter = gap.length >= stutter_span || (!log.sampled && gap.length > limit);
        if (!gap.is_stutter) {
            continue;
        }
        if (stutters.empty() || time - stutters.back().time > stutter_span) {
            stutters.push_back({.frame = gap.first_frame, .line = log.frames[gap.frame].line, .time = time});
        }
        Stutter& stutter = stutters.back();
        ++stutter.frames;
        stutter.longest = gap.length > stutter.longest.length ? gap : stutter.longest;
    }
    for (Stutter& stutter : stutters) {
        const auto phase = phase_of(stutter.longest.frame);
        find_cause(stutter, log, phases[phase], usual_gaps[phase]);
    }
    return stutters;
}

bool changes_mode(const FrameLog& log, std::size_t frame) {
    return frame > 0 && frame < log.frames.size() && log.frames[frame].mode != log.frames[frame - 1].mode &&
           log.frames[frame].mode != 0 && log.frames[frame - 1].mode != 0;
}

bool is_beside_mode_change(const FrameLog& log, const Gap& gap) {
    // Frames that were queued in the old mode are still on their way after a switch.
    for (std::size_t frame = earliest_queued(gap.first_frame); frame <= gap.frame + 2U; ++frame) {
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
    const std::string& kind = words.at(static_cast<std::size_t>(cause));
    const std::string main = column.empty() ? kind : fmt::format("{} ({:.60})", kind.empty() ? "a wait" : kind, column);
    return pso_misses == 0 ? main
                           : fmt::format("{}{}{} PSO miss{}", main, main.empty() ? "" : ", with ", pso_misses,
                                         pso_misses > 1 ? "es" : "");
}

} // namespace framelab::logs
