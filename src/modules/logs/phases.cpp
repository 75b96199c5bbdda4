#include "modules/logs/phases.hpp"

#include "engine/timing/percentile.hpp"
#include "modules/logs/thresholds.hpp"

namespace framelab::logs {
namespace {

struct Block {
    std::size_t first = 0;
    double level = 0; ///< the logarithm of its mean frame time in seconds, so that only ratios count
};

/// Each level is the median of five blocks, which takes stutters out and leaves steps where they are.
std::vector<Block> blocks_of(const FrameLog& log) {
    std::vector<Block> blocks;
    std::vector<double> levels;
    Duration length{};
    for (std::size_t frame = 0, first = 0; frame < log.frames.size(); ++frame) {
        length += log.frames[frame].length;
        if (const std::size_t count = frame + 1 - first;
            (length >= block_length && count >= block_frames) || count == log.frames.size()) {
            levels.push_back(std::log(in_seconds(std::exchange(length, {})) / static_cast<double>(count)));
            blocks.push_back({std::exchange(first, frame + 1)});
        }
    }
    const std::ptrdiff_t width = std::min<std::ptrdiff_t>(std::ssize(levels), 5);
    for (std::ptrdiff_t i = 0; i < std::ssize(levels); ++i) {
        const auto from = levels.begin() + std::clamp<std::ptrdiff_t>(i - 2, 0, std::ssize(levels) - width);
        blocks[i].level = median(std::vector(from, from + width));
    }
    return blocks;
}

/// Optimal partitioning: the runs of blocks with the least squared error, plus a penalty for each run. Gives each run's
/// first block and its mean level.
std::vector<std::pair<std::size_t, double>> partition(const std::vector<Block>& blocks) {
    // A run's start is looked for only this far back, besides that of the best run so far.
    constexpr std::size_t memory = 512;
    const double penalty = least_phase_blocks * std::pow(std::log(least_phase_ratio), 2) / 2;
    std::vector<double> sums{0};
    std::vector<double> cost{0};
    std::vector<std::size_t> start{0};
    for (std::size_t end = 1; end <= blocks.size(); ++end) {
        sums.push_back(sums.back() + blocks[end - 1].level);
        // The sum of the levels' squares is the same for every partition, so it is left out.
        const auto cost_from = [&](std::size_t first) {
            return cost[first] + penalty - std::pow(sums[end] - sums[first], 2) / static_cast<double>(end - first);
        };
        std::size_t best = start.back();
        for (std::size_t first = std::max(end - std::min(end, memory), least_phase_blocks);
             first + least_phase_blocks <= end; ++first) {
            best = cost_from(first) < cost_from(best) ? first : best;
        }
        cost.push_back(cost_from(best));
        start.push_back(best);
    }
    std::vector<std::pair<std::size_t, double>> runs;
    for (std::size_t end = blocks.size(); end > 0; end = start[end]) {
        runs.emplace_back(start[end], (sums[end] - sums[start[end]]) / static_cast<double>(end - start[end]));
    }
    std::reverse(runs.begin(), runs.end());
    return runs;
}

/// The frame between two others at which the frames pass from one pace to another.
std::size_t turning_frame(const FrameLog& log, std::size_t from, std::size_t to, Duration before, Duration after) {
    std::size_t turn = from;
    Duration least{};
    Duration sum{};
    for (std::size_t frame = from; frame < to; ++frame) {
        sum += (log.frames[frame].length - (before + after) / 2) * (after > before ? 1 : -1);
        turn = sum < least ? frame + 1 : turn;
        least = std::min(least, sum);
    }
    return turn;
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
    return gaps.empty() ? 0ns : median(mapped(gaps, &Gap::length));
}

std::vector<Phase> phases_of(const FrameLog& log) {
    const std::vector<Block> blocks = blocks_of(log);
    std::vector<Phase> phases;
    for (const auto& [block, level] : partition(blocks)) {
        Phase phase{.end = log.frames.size(), .pace = from_seconds(std::exp(level))};
        if (!phases.empty()) {
            phase.first = phases.back().end =
                turning_frame(log, blocks[block - 1].first, blocks[block + 1].first, phases.back().pace, phase.pace);
        }
        phases.push_back(phase);
    }
    for (Duration time = log.start; Phase & phase : phases) {
        for (const LoggedFrame& frame : phase.frames_in(log)) {
            phase.length += frame.length;
        }
        phase.time = std::exchange(time, time + phase.length);
    }
    return phases;
}

} // namespace framelab::logs
