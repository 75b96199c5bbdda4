#pragma once

#include "engine/run/trace.hpp"
#include "modules/logs/cures.hpp"
#include "modules/logs/peaks.hpp"

namespace framelab::logs {

/// A log, and all that is concluded from it.
struct Diagnosis : Evidence {
    /// `refresh` is the screen's rate, where the user gave it.
    Diagnosis(FrameLog read, std::optional<Hertz> refresh);

    std::vector<Finding> findings;
    std::string verdict;
    Cures cures;
};

/// A log laid out along its time, to be played and drawn.
struct LogTimeline final : Diagnosis, Trace {
    explicit LogTimeline(Diagnosis diagnosis);

    [[nodiscard]] Hertz mean_rate() const override { return statistics.mean; }
    [[nodiscard]] Work work_at(std::size_t frame) const override { return work_of(*this, frame); }
    [[nodiscard]] Assignments recorded_machine() const override {
        return cures.trials.empty() ? Assignments() : cures.trials[0].settings();
    }
    [[nodiscard]] Milliseconds error_of(std::size_t frame) const override { return Milliseconds(errors_ms[frame]); }
    [[nodiscard]] Milliseconds largest_error(Duration from, Duration to) const override {
        return Milliseconds(peak(error_sizes, from, to));
    }
    [[nodiscard]] std::vector<Duration> marks() const override;
    [[nodiscard]] std::vector<std::string> notes(bool on_machine) const override;
    [[nodiscard]] std::string describe_frame(std::size_t index) const override;
    /// Its series take about as much again as its frames.
    [[nodiscard]] std::size_t bytes() const override { return 2 * std::span(log.frames).size_bytes(); }

    /// The most of a series, in ms, over the frames that a stretch of time touches.
    [[nodiscard]] float peak(const Peaks& series, Duration from, Duration to) const;

    std::vector<float> errors_ms;
    Peaks lengths;
    Peaks screen_gaps;
    Peaks cpu;
    Peaks gpu;
    Peaks error_sizes;
};

/// The settings that say which frame log sets a scene's frames, and how it is read.
[[nodiscard]] Table log_settings();

/// A log as a report shows it.
struct NamedLog {
    std::string name; ///< of its file
    const Diagnosis* diagnosis;
    const LogTimeline* timeline = nullptr; ///< which only a chart needs
};

} // namespace framelab::logs
