#pragma once

#include "modules/logs/frame_log.hpp"

namespace framelab::logs {

/// How long the screen stood still before a frame that it showed. Where a log does not say, it is the frame's time.
struct Gap {
    Duration length{};
    std::uint32_t frame = 0;
    std::uint32_t first_frame = 0; ///< the one after the last that was shown
};

[[nodiscard]] std::vector<Gap> gaps_of(const FrameLog& log);
[[nodiscard]] Duration median_length(std::span<const Gap> gaps);
/// The median of each of a frame's times and of its GPU load, and the thread that is most often the busiest.
[[nodiscard]] LoggedFrame usual_frame(std::span<const LoggedFrame> frames);

/// What sets a log's usual pace.
enum class Bound { cpu, gpu, wait, unknown };
constexpr std::array<std::string_view, 4> bound_names{"cpu", "gpu", "wait", "unknown"};
[[nodiscard]] Bound bound_of(const FrameLog& log, const LoggedFrame& usual);

/// What held one frame up. None is claimed that the log's columns do not support.
enum class Cause { cpu, gpu, present, mode_change, unknown };
constexpr std::array<std::string_view, 5> cause_names{"cpu", "gpu", "present", "mode_change", "unknown"};

/// One long gap, or several close together.
struct Stutter {
    std::uint32_t frame = 0; ///< where it begins
    std::uint32_t line = 0;  ///< of its first long gap
    Duration time{};
    int frames = 0;
    Gap longest{};
    Duration lost{}; ///< beyond what gaps had lasted of late

    Cause cause = Cause::unknown;
    CpuThread thread = CpuThread::unnamed;
    int pso_misses = 0;
    bool game_kept_pace = false; ///< so the frames were held up after the game had made them

    /// "the CPU's render thread, with 3 PSO misses"; empty if it is not known.
    [[nodiscard]] std::string cause_in_words() const;
};

/// The one definition of a stutter, which docs/logs.md states. Samples have none.
[[nodiscard]] std::vector<Stutter> find_stutters(const FrameLog& log, const std::vector<Gap>& gaps,
                                                 const LoggedFrame& usual);
/// Whether a frame names another present mode than the one before it.
[[nodiscard]] bool changes_mode(const FrameLog& log, std::size_t frame);
[[nodiscard]] bool is_beside_mode_change(const FrameLog& log, const Gap& gap);
/// When a frame begins, in the seconds of the whole log.
[[nodiscard]] Duration time_of(const FrameLog& log, std::size_t frame);
/// "the CPU", or "the CPU's render thread".
[[nodiscard]] std::string cpu_in_words(CpuThread thread);

} // namespace framelab::logs
