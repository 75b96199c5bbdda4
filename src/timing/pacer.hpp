#pragma once

#include "timing/limiter.hpp"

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
        bool replaying = false; ///< a log's frames, which only the virtual clock gives exactly
        bool operator==(const Options&) const = default;
    };

    explicit Pacer(Clock& clock) : clock_(&clock), limiter_(clock, options_.limiter) {}

    /// Any change takes a new base, and gives the real clock another try.
    void configure(const Options& options);
    /// Takes a new base, after a pause or anything else that must not count as a frame's length.
    void restart();

    [[nodiscard]] bool simulated() const;
    /// Which clock runs and why, for the panel.
    [[nodiscard]] std::string_view explanation() const;
    /// When the next frame is due, if the schedule gives the current one `length`.
    [[nodiscard]] Duration deadline(Duration length) const;

    /// Real clock: waits for the deadline, and gives how long the frame lasted.
    Duration wait_real(Duration length);
    /// Simulated clock: waits for the deadline.
    void wait_simulated(Duration length);
    /// Simulated clock: whether a frame of `length` has passed, and if so, counts it as done.
    [[nodiscard]] bool take_simulated(Duration length);

private:
    Clock* clock_;
    Options options_;
    Limiter limiter_;
    Duration simulated_base_{};
    Duration woke_{};
    Duration trial_planned_{};
    Duration trial_lasted_{};
    bool cap_missed_ = false;
};

} // namespace framelab
