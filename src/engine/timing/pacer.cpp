#include "engine/timing/pacer.hpp"

#include <algorithm>
#include <utility>

namespace framelab {
namespace {

constexpr Duration trial_length = 1s;
/// The cap counts as missed when frames take this much longer than planned.
constexpr double trial_tolerance = 1.03;
/// And as plainly out of reach when each of the last few frames has cost this much more than it allows.
constexpr double plain_miss = 1.25;
/// A longer silence outside a frame's work is a dragged window or a machine asleep, not a frame.
constexpr Duration longest_stall = 2s;

} // namespace

void Pacer::configure(const Options& options) {
    if (options != options_) {
        options_ = options;
        limiter_ = Limiter(*clock_, options.limiter);
        cap_missed_ = options.cap > 0 && is_out_of_reach(Hertz{options.cap}.period());
        cost_at_miss_ = *std::min_element(costs_.begin(), costs_.end());
        restart();
        choose_render_scale();
    }
}

void Pacer::forget_costs() {
    scaler_.forget();
    costs_ = {};
    cap_missed_ = false;
    render_scale_ = options_.render_scale.value_or(1);
    restart();
}

void Pacer::restart() {
    limiter_.restart();
    simulated_base_ = woke_ = last_start_ = clock_->now();
    worked_ = {};
    frames_locked_ = 0;
    trial_planned_ = trial_lasted_ = {};
}

bool Pacer::simulated() const {
    const bool gave_up = options_.choice == ClockChoice::automatic && cap_missed_ && !options_.has_work;
    return options_.playback < 1 || options_.exact ||
           (options_.cap > 0 && (options_.choice == ClockChoice::simulated || gave_up));
}

std::string_view Pacer::explanation() const {
    if (options_.playback < 1) {
        return "The clock is simulated, because slow motion needs that.";
    }
    if (options_.exact) {
        return "The clock is simulated, because each frame's length is given.";
    }
    if (!simulated()) {
        return "The clock is real: each picture is one frame, with the delta time that was measured.";
    }
    return options_.choice == ClockChoice::simulated
               ? "The clock is simulated, as you chose."
               : "It cannot draw as fast as the cap. Every frame is still simulated, so things move as they would at "
                 "the cap, but only some frames are drawn.";
}

Duration Pacer::deadline(Duration length) const {
    if (simulated()) {
        return simulated_base_ + scaled(length, 1 / options_.playback);
    }
    return limiter_.deadline(length);
}

void Pacer::finish_frame(Duration length, Duration swapping, bool is_typical) {
    const Duration now = clock_->now();
    worked_ = now - woke_;
    std::rotate(costs_.begin(), costs_.begin() + 1, costs_.end());
    costs_.back() = worked_;

    length = scaled(length, 1 / options_.playback);
    // The cause of a miss may pass. Under Wayland, for one, a swap takes 50 ms or more while the window is covered.
    if (const Duration most = *std::max_element(costs_.begin(), costs_.end());
        cap_missed_ && most < cost_at_miss_ * 3 / 4 && most <= scaled(time_allowed(), trial_tolerance)) {
        cap_missed_ = false;
        trial_planned_ = trial_lasted_ = {};
        limiter_.restart();
    }
    lock_to_refresh(length, swapping);
    const Duration waited_for_vsync = options_.monitor.sync == Monitor::Sync::swap ? swapping : 0ns;
    // A frame that was meant to be long, such as a hitch, is neither late nor a reason to raise the scale.
    const Duration planned_excess = std::max(length - time_allowed(), 0ns);
    const Duration interval = woke_ - std::exchange(last_start_, woke_) - planned_excess;
    // An interval includes the frame before, so a frame that is not typical spoils the next one's too.
    if (std::exchange(was_typical_, is_typical) && is_typical) {
        scaler_.note(time_allowed(), {.interval = interval,
                                      .work = worked_ - waited_for_vsync,
                                      .least_recent_cost = *std::min_element(costs_.begin(), costs_.end())});
    }
    choose_render_scale();
}

/// No clock runs at quite the screen's rate. Left alone, frames would drift up to a refresh, and then fall to either
/// side of it by chance. So each frame moves the deadlines a little, as a phase-locked loop does.
void Pacer::lock_to_refresh(Duration length, Duration swapping) {
    constexpr int gentlest = 16;
    const Duration period = options_.monitor.period();
    if (!options_.monitor.shows_evenly(length)) {
        return;
    }
    Duration error{};
    if (options_.monitor.sync == Monitor::Sync::wake) {
        error = std::min(woke_ - due_, wake_slack());
    } else if (options_.monitor.sync == Monitor::Sync::swap && swapping > period / 8) {
        // The swap is best made a quarter into a refresh, which leaves the GPU the rest. One that returns at once
        // says nothing about where the refreshes are.
        error = (swapping + 3 * period / 4) % period - period / 2;
    }
    frames_locked_ = std::min(frames_locked_ + 1, gentlest);
    limiter_.shift(error / frames_locked_);
    simulated_base_ += error / frames_locked_;
}

/// More pictures than the screen can show are not worth any sharpness.
Duration Pacer::time_allowed() const {
    const Duration period = options_.monitor.period();
    const Duration allowed =
        std::max(options_.cap > 0 ? Hertz{options_.cap * options_.playback}.period() : 0ns, period);
    const bool is_uneven =
        options_.monitor.sync != Monitor::Sync::none && period > 0ns && !options_.monitor.shows_evenly(allowed);
    return is_uneven ? (allowed / period + 1) * period : allowed;
}

void Pacer::choose_render_scale() {
    const bool may_lower = options_.cap > 0 && !options_.has_work;
    const double scale = options_.render_scale.value_or(may_lower ? scaler_.scale(time_allowed()) : 1);
    if (std::exchange(render_scale_, scale) > scale) {
        // The real clock gets another try.
        costs_ = {};
        trial_planned_ = trial_lasted_ = {};
        if (std::exchange(cap_missed_, false)) {
            limiter_.restart();
        }
    }
}

Duration Pacer::wait_real(Duration length) {
    due_ = deadline(length);
    Duration lasted =
        wake_slack() > 0ns ? limiter_.pass(length, std::max(length / 2, 2 * wake_slack())) : limiter_.wait(length);
    woke_ = clock_->now();
    const Duration worked = std::exchange(worked_, {});
    if (clock_->was_suspended() || lasted > std::max(length, worked) + longest_stall) {
        lasted = std::max<Duration>(length, 1ms);
    }
    judge_real_clock(length, lasted);
    return lasted;
}

bool Pacer::is_out_of_reach(Duration length) const {
    return *std::min_element(costs_.begin(), costs_.end()) > scaled(length, plain_miss);
}

void Pacer::judge_real_clock(Duration length, Duration lasted) {
    // One slow frame is a hitch, which the real clock should show, so each counts for little more than its plan.
    trial_planned_ += length;
    trial_lasted_ += std::min<Duration>(lasted, length + 250ms);
    if (trial_lasted_ <= scaled(trial_planned_, trial_tolerance) || lasted <= scaled(length, trial_tolerance)) {
        trial_planned_ = trial_lasted_ = {};
    } else if (trial_lasted_ >= trial_length || is_out_of_reach(length)) {
        cap_missed_ = true;
        cost_at_miss_ = *std::min_element(costs_.begin(), costs_.end());
        simulated_base_ = woke_;
    }
}

void Pacer::wait_simulated(Duration length) {
    due_ = deadline(length);
    clock_->sleep_until(due_);
    woke_ = clock_->now();
    if (const Duration behind = woke_ - deadline(length); clock_->was_suspended() || behind > longest_stall) {
        simulated_base_ += behind;
    }
}

bool Pacer::take_simulated(Duration length) {
    const Duration due = deadline(length);
    const bool has_passed = due <= woke_ + wake_slack();
    simulated_base_ = has_passed ? due : simulated_base_;
    return has_passed;
}

} // namespace framelab
