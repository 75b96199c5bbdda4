#include "timing/pacer.hpp"

#include <algorithm>

namespace framelab {
namespace {

constexpr Duration trial_length = 1s;
/// The cap counts as missed when frames take this much longer than planned.
constexpr double trial_tolerance = 1.03;
/// A longer silence is a suspended process or a dragged window, not a frame.
constexpr Duration longest_stall = 2s;

} // namespace

void Pacer::configure(const Options& options) {
    if (options != options_) {
        options_ = options;
        limiter_ = Limiter(*clock_, options.limiter);
        cap_missed_ = false;
        restart();
    }
}

void Pacer::restart() {
    limiter_.restart();
    simulated_base_ = clock_->now();
    trial_planned_ = trial_lasted_ = {};
}

bool Pacer::simulated() const {
    return options_.playback < 1 || options_.replaying ||
           (options_.cap > 0 && (options_.choice == ClockChoice::simulated || cap_missed_));
}

std::string_view Pacer::explanation() const {
    if (options_.playback < 1) {
        return "Simulated clock: slow motion needs it";
    }
    if (options_.replaying) {
        return "Simulated clock: the log sets each frame";
    }
    if (options_.cap == 0) {
        return "Real clock: there is no cap to simulate";
    }
    if (options_.choice != ClockChoice::automatic) {
        return simulated() ? "Simulated clock, as chosen" : "Real clock, as chosen";
    }
    return simulated() ? "Simulated clock: drawing missed the cap" : "Real clock, while drawing holds the cap";
}

Duration Pacer::deadline(Duration length) const {
    if (simulated()) {
        return simulated_base_ + scaled(length, 1 / options_.playback);
    }
    return limiter_.deadline(length);
}

Duration Pacer::wait_real(Duration length) {
    Duration lasted = limiter_.wait(length);
    if (lasted > length + longest_stall) {
        lasted = std::max<Duration>(length, 1ms);
    }
    if (options_.choice == ClockChoice::automatic && options_.cap > 0) {
        // One slow frame is a hitch, which the real clock should show, so each counts for little more than its plan.
        trial_planned_ += length;
        trial_lasted_ += std::min<Duration>(lasted, length + 250ms);
        if (trial_lasted_ <= scaled(trial_planned_, trial_tolerance) || lasted <= scaled(length, trial_tolerance)) {
            trial_planned_ = trial_lasted_ = {};
        } else if (trial_lasted_ >= trial_length) {
            cap_missed_ = true;
            restart();
        }
    }
    return lasted;
}

void Pacer::wait_simulated(Duration length) {
    clock_->sleep_until(deadline(length));
    woke_ = clock_->now();
    if (const Duration behind = woke_ - deadline(length); behind > longest_stall) {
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
