#pragma once

#include "logs/frame_log.hpp"

namespace framelab {

/// How long the screen stood still before each frame that it showed; where a log does not say, the frame's time.
struct Gap {
    Duration length{};
    Duration time{}; ///< when its frame began
    std::uint32_t line = 0;
};

[[nodiscard]] std::vector<Gap> gaps_of(const FrameLog& log);
[[nodiscard]] Duration median_length(const std::vector<Gap>& gaps);
/// How many refreshes a gap lasted, if that is close to a whole number; else 0.
[[nodiscard]] std::int64_t refreshes_in(Duration gap, Hertz refresh);
/// The refresh rate that nearly all gaps are whole periods of, if there is one. `stated` is tried first.
[[nodiscard]] std::optional<Hertz> refresh_shown_by(const std::vector<Gap>& gaps, Duration usual_gap,
                                                    std::optional<Hertz> stated);

} // namespace framelab
