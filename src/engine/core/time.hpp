#pragma once

#include <chrono>
#include <cmath>
#include <cstdint>

namespace framelab {

using namespace std::chrono_literals;

/// All time is whole nanoseconds, so that sums are exact. A moment is the Duration since its clock's start.
using Duration = std::chrono::nanoseconds;

[[nodiscard]] constexpr double in_seconds(Duration time) {
    return static_cast<double>(time.count()) / 1e9;
}
[[nodiscard]] constexpr double in_milliseconds(Duration time) {
    return static_cast<double>(time.count()) / 1e6;
}
[[nodiscard]] inline Duration from_seconds(double seconds) {
    return Duration(std::llround(seconds * 1e9));
}
[[nodiscard]] inline Duration from_milliseconds(double ms) {
    return Duration(std::llround(ms * 1e6));
}
[[nodiscard]] inline Duration scaled(Duration time, double factor) {
    return Duration(std::llround(static_cast<double>(time.count()) * factor));
}
[[nodiscard]] inline Duration lerp(Duration from, Duration to, double share) {
    return from + scaled(to - from, share);
}

/// Events a second: frames, ticks, refreshes.
struct Hertz {
    double value = 60;

    /// When event `count` comes. Computed from the count, so rounding never adds up.
    [[nodiscard]] Duration time_of(std::int64_t count) const {
        return Duration(std::llround(static_cast<double>(count) * 1e9 / value));
    }
    [[nodiscard]] Duration period() const { return time_of(1); }
    /// The time from event `count` to the next. It varies by a nanosecond, so that the sum stays exact.
    [[nodiscard]] Duration period_after(std::int64_t count) const { return time_of(count + 1) - time_of(count); }
    /// The last event that comes by `time`.
    [[nodiscard]] std::int64_t count_by(Duration time) const {
        const std::int64_t nearest = std::llround(in_seconds(time) * value);
        return time_of(nearest) <= time ? nearest : nearest - 1;
    }
    bool operator==(const Hertz&) const = default;
};

/// Something that happens at a time and lasts a while.
struct Episode {
    Duration at{};
    Duration length{};
    bool operator==(const Episode&) const = default;
};

/// Frame 0 is the start, at time 0. Every later one has a positive `delta`: the time since the one before.
struct Frame {
    std::int64_t index = 0;
    Duration time{};
    Duration delta{};
};

} // namespace framelab
