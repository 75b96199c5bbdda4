#include "timing/limiter.hpp"

#include <algorithm>

namespace framelab {
namespace {

// A core that sleeps long goes into a deep state and wakes late. Naps keep it shallow for the last stretch.
constexpr Duration nap_stretch = 700us;
constexpr Duration nap = 100us;
constexpr Duration min_spin = 40us;
constexpr Duration max_spin = 200us;
constexpr Duration max_slip = 30us;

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
        slip_ = late < max_slip ? late - late / 32 : 0ns;
    } else {
        base_ = method_ == LimiterMethod::sleep ? std::max(due, start - length) : start;
    }
    const Duration lasted = start - frame_start_;
    frame_start_ = start;
    return lasted;
}

void Limiter::wait_precisely(Duration deadline) {
    const Duration spin_from = deadline - spin_;
    Duration now = clock_->now();
    while (now < spin_from) {
        const Duration naps_from = spin_from - nap_stretch;
        const bool napping = now >= naps_from;
        const Duration target = napping ? std::min(now + nap, spin_from) : naps_from;
        clock_->sleep_until(target);
        now = clock_->now();
        if (napping) {
            // Spin for twice the worst recent oversleep, and forget it slowly.
            spin_ = std::clamp(std::max(2 * (now - target), spin_ - spin_ / 64), min_spin, max_spin);
        }
    }
    clock_->spin_until(deadline);
}

} // namespace framelab
