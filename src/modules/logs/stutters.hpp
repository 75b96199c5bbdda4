// Stutters, and the columns that explain them.
#pragma once

#include "modules/logs/phases.hpp"

namespace framelab::logs {

/// The median of each of a frame's times and of its GPU load, and the thread that is most often the busiest.
[[nodiscard]] LoggedFrame usual_frame(std::span<const LoggedFrame> frames);

/// What sets a log's usual pace.
enum class Bound { cpu, gpu, wait, unknown };
constexpr std::array<std::string_view, 4> bound_names{"cpu", "gpu", "wait", "unknown"};
[[nodiscard]] Bound bound_of(const FrameLog& log, const LoggedFrame& usual);

/// One long gap, or several close together.
struct Stutter {
    std::uint32_t frame = 0; ///< where it begins
    std::uint32_t line = 0;  ///< of its first long gap
    Duration time{};
    int frames = 0;
    Gap longest{};

    Cause cause = Cause::unknown;
    std::string column{}; ///< the one that explains it, if any does
    CpuThread thread = CpuThread::unnamed;
    int pso_misses = 0;

    /// "the CPU's render thread (RenderThreadTime), with 3 PSO misses"; empty if it is not known.
    [[nodiscard]] std::string cause_in_words() const;
};

/// The one definition of a stutter, which docs/logs.md states. It marks their gaps.
[[nodiscard]] std::vector<Stutter> find_stutters(const FrameLog& log, const std::vector<Phase>& phases,
                                                 std::vector<Gap>& gaps);
/// Whether a frame names another present mode than the one before it.
[[nodiscard]] bool changes_mode(const FrameLog& log, std::size_t frame);
[[nodiscard]] bool is_beside_mode_change(const FrameLog& log, const Gap& gap);
/// When a frame begins, in the seconds of the whole log.
[[nodiscard]] Duration time_of(const FrameLog& log, std::size_t frame);
/// "the CPU", or "the CPU's render thread".
[[nodiscard]] std::string cpu_in_words(CpuThread thread);

} // namespace framelab::logs
