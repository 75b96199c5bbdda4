#pragma once

#include "modules/timecode/rate.hpp"

#include <deque>
#include <optional>
#include <vector>

namespace framelab::timecode {

/// Fits a line to samples of a timecode against the clock, at constant cost a sample. docs/timecode.md has the reasons.
class Estimator {
public:
    enum class State {
        searching, ///< no sample yet
        locked,
        stopped, ///< the source stands still, and the line ends there
        lost,    ///< the source is silent, and the line runs on
    };
    struct Sample {
        Duration clock{};
        FrameNumber frame = 0; ///< unwrapped past midnight
    };
    /// All that it has learnt.
    struct Memory {
        State state = State::searching;
        std::deque<Sample> window{};
        std::vector<Sample> set_aside{};
        Sample last_change{}; ///< when the source first showed what it shows now
    };

    Estimator(Rate rate, std::size_t window_size, Memory memory);

    void observe(Duration clock, std::optional<FrameNumber> frame_of_day);
    /// The line at a time, in frames: the middle of frame n is n + 0.5. Needs a sample.
    [[nodiscard]] double at(Duration time) const;
    [[nodiscard]] State state() const { return memory_.state; }
    [[nodiscard]] const Memory& memory() const { return memory_; }

private:
    /// Sums over the window: x is seconds from the origin, and r the residual from the nominal line through it.
    struct Sums {
        double x = 0;
        double r = 0;
        double xx = 0;
        double xr = 0;
    };

    [[nodiscard]] double line_at(Duration time) const;
    void accept(Sample sample);
    void lock_on(const std::vector<Sample>& samples);
    void add_to_sums(Sample sample, double sign);
    void recentre();

    Rate rate_;
    std::size_t window_size_;
    Memory memory_;
    Sample origin_;
    Sums sums_;
    std::size_t since_recentring_ = 0;
};

/// Turns estimates into labels that do not flicker on a frame boundary.
struct LabelFollower {
    /// Where the label is expected, in frames; the label is its whole part.
    double expected = 0;

    /// `advance` is how many frames the game time that passed calls for.
    FrameNumber follow(double estimate, double advance);
};

} // namespace framelab::timecode
