#include "engine/timing/limiter.hpp"

#include "engine/platform/system.hpp"

#include <algorithm>
#include <utility>

namespace framelab {
namespace {

// A core that sleeps long goes into a deep state and wakes late, so the last stretch is a nap, too short for that.
// More naps wake no closer, and in a virtual machine each costs as much as 30 µs of spinning.
constexpr Duration nap = has_coarse_sleeps ? 1500us : 400us;
constexpr Duration min_spin = 80us;
constexpr Duration max_spin = has_coarse_sleeps ? 1500us : 200us;
constexpr Duration on_time = 1us;
constexpr Duration max_slip = 50us;
constexpr Duration slip_made_good = 100ns; ///< each frame

} // namespace

Limiter::Limiter(Clock& clock, LimiterMethod method) : clock_(&clock), method_(method) {
    restart();
}

void Limiter::restart() {
    base_ = frame_start_ = clock_->now();
    slip_ = {};
}

Duration Limiter::wait(Duration length) {
    const Duration due = deadline(length);
    if (const Duration now = clock_->now(); now < due) {
        switch (method_) {
        case LimiterMethod::precise:
            wait_precisely(due);
            break;
        case LimiterMethod::delay:
            clock_->sleep_until(now + std::chrono::floor<std::chrono::milliseconds>(due - now));
            break;
        case LimiterMethod::sleep:
            clock_->sleep_until(due);
            break;
        case LimiterMethod::spin:
            clock_->sleep_until(now + scaled(due - now, 0.95));
            clock_->spin_until(due);
            break;
        }
    }

    const Duration start = std::max(clock_->now(), frame_start_ + 1ns);
    if (method_ == LimiterMethod::precise) {
        // A late wake-up is made good by the next frame. A missed deadline is not: that would be a burst.
        const Duration late = start - (base_ + length);
        base_ = late > length / 2 ? start : base_ + length;
        // An interrupt at the deadline is made good slowly, or it would spoil two intervals.
        if (start - due < on_time) {
            slip_ = std::max(slip_ - slip_made_good, 0ns);
        } else {
            slip_ = late < max_slip ? late : 0ns;
        }
    } else {
        base_ = method_ == LimiterMethod::sleep ? std::max(due, start - length) : start;
    }
    const Duration lasted = start - frame_start_;
    frame_start_ = start;
    return lasted;
}

Duration Limiter::pass(Duration length, Duration tolerance) {
    const Duration start = std::max(clock_->now(), frame_start_ + 1ns);
    base_ = start > base_ + length + tolerance ? start : base_ + length;
    return start - std::exchange(frame_start_, start);
}

void Limiter::wait_precisely(Duration deadline) {
    const Duration spin_from = deadline - spin_;
    Duration now = clock_->now();
    while (now < spin_from) {
        const bool napping = now >= spin_from - nap;
        clock_->sleep_until(napping ? spin_from : spin_from - nap);
        now = clock_->now();
        if (napping) {
            // Spin for half as long again as the worst recent oversleep, and forget it slowly.
            spin_ = std::clamp(std::max(3 * (now - spin_from) / 2, spin_ - spin_ / 128), min_spin, max_spin);
        }
    }
    clock_->spin_until(deadline);
}

} // namespace framelab
