#pragma once

#include "engine/core/time.hpp"

#include <algorithm>
#include <array>
#include <numeric>

// Ways to turn the length of the last frame into the time by which to move what is drawn.
// Each stands alone, so that it can be lifted into a game. The raw delta needs no code.

namespace framelab {

/// Never steps further than `limit`, so that a stall does not throw things through walls. The rest is lost.
struct ClampedStep {
    Duration dropped{};

    Duration step(Duration delta, Duration limit) {
        dropped += std::max(delta - limit, 0ns);
        return std::min(delta, limit);
    }
};

/// A fixed timestep: time gathers in an accumulator, and is spent in whole ticks.
///
///     previous          current          the next tick
///        ├─────────────────┼────────┬────────┤
///                          accumulator: alpha of a tick
///
/// Drawing `current` judders. `lerp(previous, current, alpha)` is smooth and one tick late, and with 1 + alpha it is a
/// guess at the present.
template <typename State>
struct FixedTimestep {
    State previous{};
    State current{};
    Duration accumulator{};
    std::int64_t ticks = 0;

    /// `update(state, tick)` moves a state on by one tick.
    template <typename Update>
    void advance(Duration delta, Hertz tick_rate, const Update& update) {
        accumulator += delta;
        while (accumulator >= tick_rate.period_after(ticks)) {
            const Duration tick = tick_rate.period_after(ticks++);
            previous = current;
            update(current, tick);
            accumulator -= tick;
        }
    }

    [[nodiscard]] double alpha(Hertz tick_rate) const { return in_seconds(accumulator) * tick_rate.value; }
};

/// The mean of the last few deltas, but never more time than has really passed.
struct SmoothedStep {
    std::array<Duration, 8> recent{};
    Duration owed{};

    Duration step(Duration delta) {
        if (recent.front() == 0ns) {
            recent.fill(delta);
        }
        std::rotate(recent.begin(), recent.begin() + 1, recent.end());
        recent.back() = delta;
        const Duration mean = std::accumulate(recent.begin(), recent.end(), 0ns) / std::ssize(recent);
        const Duration paid = std::min(mean, owed + delta);
        owed += delta - paid;
        return paid;
    }
};

/// The nearest whole number of refresh periods, which is how long a frame stays on a fixed-rate screen.
/// What rounding leaves is carried until it makes a whole period; paying it sooner would flicker under jitter.
struct SnappedStep {
    Duration carried{};

    Duration step(Duration delta, Hertz refresh) {
        const Duration period = refresh.period();
        const std::int64_t nearest = (delta + period / 2) / period;
        const std::int64_t owed = (carried + delta - nearest * period) / period;
        const Duration snapped = std::max<std::int64_t>(nearest + owed, 0) * period;
        carried += delta - snapped;
        return snapped;
    }
};

} // namespace framelab
