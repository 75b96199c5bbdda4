#pragma once

#include "timing/limiter.hpp"

#include <algorithm>
#include <string_view>

namespace framelab {

enum class ClockChoice { automatic, real, simulated };

/// Keeps a window's frames in step with real time, on the real clock or the simulated one.
///
/// Real: one step for each picture, by the time that really passed. Simulated: as many steps of the virtual clock as
/// have come due, so that a machine which cannot draw at the cap still shows what that rate does.
class Pacer {
public:
    struct Options {
        ClockChoice choice = ClockChoice::automatic;
        LimiterMethod limiter = LimiterMethod::precise;
        double cap = 60; ///< frames a second; 0 lifts it
        double playback = 1;
        bool exact = false;    ///< frames that are given, as by a log, which only the virtual clock follows exactly
        bool has_work = false; ///< added work, which is there to slow the real frames
        bool operator==(const Options&) const = default;
    };

    explicit Pacer(Clock& clock) : clock_(&clock), limiter_(clock, options_.limiter) {}

    /// Any change takes a new base, and gives the real clock another try unless the cap is plainly out of reach.
    void configure(const Options& options);
    /// Takes a new base, after a pause or anything else that must not count as a frame's length.
    void restart();

    [[nodiscard]] bool simulated() const;
    /// Which clock runs and why, for the panel.
    [[nodiscard]] std::string_view explanation() const;
    /// When to stop waiting on other things and call one of the two waits, if the current frame is to last `length`.
    [[nodiscard]] Duration handover(Duration length) const {
        return deadline(length) - std::max<Duration>(2ms, length / 16);
    }
    /// When the current frame's work began.
    [[nodiscard]] Duration frame_start() const { return woke_; }

    /// Says that the work of a frame is done. What follows until the next is waiting.
    void finish_frame();
    /// Real clock: waits for the deadline, and gives how long the frame lasted.
    Duration wait_real(Duration length);
    /// Simulated clock: waits for the deadline.
    void wait_simulated(Duration length);
    /// Simulated clock: whether a frame of `length` has passed, and if so, counts it as done.
    [[nodiscard]] bool take_simulated(Duration length);

private:
    [[nodiscard]] Duration deadline(Duration length) const;
    void judge_real_clock(Duration length, Duration lasted);
    [[nodiscard]] bool is_out_of_reach(Duration length) const;

    Clock* clock_;
    Options options_;
    Limiter limiter_;
    Duration simulated_base_{};
    Duration woke_{};                 ///< when the current frame's work began
    Duration worked_{};               ///< and how long it took
    std::array<Duration, 3> costs_{}; ///< the same of the last few frames
    Duration trial_planned_{};
    Duration trial_lasted_{};
    bool cap_missed_ = false;
};

} // namespace framelab
