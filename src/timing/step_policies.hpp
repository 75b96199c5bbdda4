#pragma once

#include "timing/time.hpp"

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

/// A fixed timestep: time gathers in an accumulator and is spent in whole ticks.
struct FixedStep {
    Duration gathered{};

    Duration step(Duration delta, Hertz tick_rate) {
        const std::int64_t before = tick_rate.count_by(gathered);
        gathered += delta;
        return tick_rate.time_of(tick_rate.count_by(gathered)) - tick_rate.time_of(before);
    }
};

/// The same ticks, drawn as a blend of the last two by what is left in the accumulator: smooth, and one tick late.
struct InterpolatedStep {
    Duration gathered{};

    Duration step(Duration delta, Hertz tick_rate) {
        const Duration before = blended(tick_rate);
        gathered += delta;
        return blended(tick_rate) - before;
    }

    [[nodiscard]] Duration blended(Hertz tick_rate) const {
        const std::int64_t ticks = tick_rate.count_by(gathered);
        const Duration current = tick_rate.time_of(ticks);
        const Duration previous = tick_rate.time_of(std::max<std::int64_t>(ticks - 1, 0));
        const double alpha = in_seconds(gathered - current) * tick_rate.value;
        return previous + scaled(current - previous, alpha);
    }
};

/// The mean of the last few deltas. Each is paid out in full over that many frames, so nothing drifts.
struct SmoothedStep {
    std::array<Duration, 8> recent{};

    Duration step(Duration delta) {
        if (recent.front() == 0ns) {
            recent.fill(delta);
        }
        std::rotate(recent.begin(), recent.begin() + 1, recent.end());
        recent.back() = delta;
        return std::accumulate(recent.begin(), recent.end(), 0ns) / std::ssize(recent);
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
