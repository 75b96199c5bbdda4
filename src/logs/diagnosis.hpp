#pragma once

#include "logs/findings.hpp"
#include "logs/peaks.hpp"
#include "logs/what_if.hpp"

namespace framelab {

/// A log, and all that is concluded from it.
struct Diagnosis {
    /// `refresh` is the screen's rate, where the user gave it.
    Diagnosis(FrameLog read, std::optional<Hertz> refresh);

    FrameLog log;
    LogStatistics statistics;
    Causes causes;
    std::vector<Finding> findings;
    std::string verdict;
    Workload workload;
};

/// A log laid out along its time, to be played and drawn.
struct LogTimeline : Diagnosis {
    explicit LogTimeline(Diagnosis diagnosis);

    [[nodiscard]] Duration length() const { return starts.back(); }
    /// The last frame that had begun by `time`.
    [[nodiscard]] std::size_t frame_at(Duration time) const;
    /// The most of a series, in ms, over the frames that a stretch of time touches.
    [[nodiscard]] float peak(const Peaks& series, Duration from, Duration to) const;

    std::vector<Duration> steps;
    std::vector<Duration> starts; ///< from 0, and one more for the end
    std::vector<float> errors_ms; ///< each frame's animation error, when the game steps by its raw delta
    Peaks lengths;
    Peaks gaps;
    Peaks cpu;
    Peaks gpu;
    Peaks error_sizes;
};

} // namespace framelab
