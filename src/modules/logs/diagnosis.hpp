#pragma once

#include "modules/logs/cures.hpp"
#include "modules/logs/peaks.hpp"

namespace framelab {

/// A log, and all that is concluded from it.
struct Diagnosis : Evidence {
    /// `refresh` is the screen's rate, where the user gave it.
    Diagnosis(FrameLog read, std::optional<Hertz> refresh);

    std::vector<Finding> findings;
    std::string verdict;
    Cures cures;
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
    Peaks screen_gaps;
    Peaks cpu;
    Peaks gpu;
    Peaks error_sizes;
};

/// A log as a report shows it.
struct NamedLog {
    std::string name; ///< of its file
    const Diagnosis* diagnosis;
    const LogTimeline* timeline = nullptr; ///< which only a chart needs
};

} // namespace framelab
