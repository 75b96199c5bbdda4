// Frame pacing in the window: when each frame starts, and how long it counts as.
#pragma once

#include "engine/timing/limiter.hpp"
#include "engine/timing/monitor.hpp"
#include "engine/timing/render_scaler.hpp"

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
        std::optional<double> render_scale = 1; ///< none for one that follows what drawing costs
        Monitor monitor{};
        bool operator==(const Options&) const = default;
    };

    explicit Pacer(Clock& clock) : clock_(&clock), limiter_(clock, options_.limiter) {}

    /// Any change takes a new base, and gives the real clock another try unless the cap is plainly out of reach.
    void configure(const Options& options);
    /// Takes a new base, after a pause or anything else that must not count as a frame's length.
    void restart();
    /// Forgets what drawing costs, because something else is drawn from now on.
    void forget_costs();

    [[nodiscard]] bool simulated() const;
    /// Which clock runs and why, for the panel.
    [[nodiscard]] std::string_view explanation() const;
    /// When to stop waiting on other things and call one of the two waits, if the current frame is to last `length`.
    [[nodiscard]] Duration handover(Duration length) const {
        return deadline(length) - (wake_slack() > 0ns ? wake_slack() : std::max<Duration>(2ms, length / 16));
    }
    /// The render scale for the next picture of a moving scene.
    [[nodiscard]] double render_scale() const { return render_scale_; }
    /// When the current frame's work began.
    [[nodiscard]] Duration frame_start() const { return woke_; }

    /// Says that the work of a frame that was planned as `length` is done, of which the swap took `swapping`. What
    /// follows until the next is waiting. The render scale goes by typical frames alone.
    void finish_frame(Duration length, Duration swapping = {}, bool is_typical = true);
    /// Real clock: waits for the deadline, and gives how long the frame lasted.
    Duration wait_real(Duration length);
    /// Simulated clock: waits for the deadline.
    void wait_simulated(Duration length);
    /// Simulated clock: whether a frame of `length` has passed, and if so, counts it as done.
    [[nodiscard]] bool take_simulated(Duration length);

private:
    [[nodiscard]] Duration deadline(Duration length) const;
    /// A program that wakes only at refreshes takes the one nearest to a deadline, which may be this much before it.
    [[nodiscard]] Duration wake_slack() const {
        return options_.monitor.sync == Monitor::Sync::wake ? options_.monitor.period() / 2 : 0ns;
    }
    void lock_to_refresh(Duration length, Duration swapping);
    [[nodiscard]] Duration time_allowed() const;
    void choose_render_scale();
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
    Duration cost_at_miss_{}; ///< once frames cost a quarter less than this, the real clock gets another try
    int frames_locked_ = 0;   ///< the first ones move the deadlines most
    bool was_typical_ = true;
    RenderScaler scaler_;
    double render_scale_ = 1;
    Duration last_start_{}; ///< of the frame before the current one
    Duration due_{};        ///< when the current frame was meant to start
};

} // namespace framelab
