#include "timing/pacer.hpp"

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
        restart();
    }
}

void Pacer::restart() {
    limiter_.restart();
    simulated_base_ = woke_ = clock_->now();
    worked_ = {};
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

void Pacer::finish_frame() {
    worked_ = clock_->now() - woke_;
    std::rotate(costs_.begin(), costs_.begin() + 1, costs_.end());
    costs_.back() = worked_;
}

Duration Pacer::wait_real(Duration length) {
    Duration lasted = limiter_.wait(length);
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
        simulated_base_ = woke_;
    }
}

void Pacer::wait_simulated(Duration length) {
    clock_->sleep_until(deadline(length));
    woke_ = clock_->now();
    if (const Duration behind = woke_ - deadline(length); clock_->was_suspended() || behind > longest_stall) {
        simulated_base_ += behind;
    }
}

bool Pacer::take_simulated(Duration length) {
    const Duration due = deadline(length);
    if (due <= woke_) {
        simulated_base_ = due;
    }
    return due <= woke_;
}

} // namespace framelab
