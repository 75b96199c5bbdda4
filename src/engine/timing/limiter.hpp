// The frame limiter, which waits until the next frame is due.
#pragma once

#include "engine/platform/clock.hpp"

#include <array>
#include <string_view>

namespace framelab {

enum class LimiterMethod {
    precise, ///< running deadlines; one long sleep, a short nap, then a spin as short as the machine allows
    delay,   ///< sleeps the whole milliseconds that are left of the frame, as a call of SDL_Delay does
    sleep,   ///< sleeps to a running deadline, as Godot does
    spin,    ///< sleeps 95% of what is left of the frame and spins the rest, as raylib does
};
constexpr std::array<std::string_view, 4> limiter_names{"precise", "delay", "sleep", "spin"};

/// Holds each frame back until the one before has lasted long enough.
class Limiter {
public:
    Limiter(Clock& clock, LimiterMethod method);

    /// Takes a new base: the current frame starts now.
    void restart();
    /// When the next frame is due, if the current one is to last `length`.
    [[nodiscard]] Duration deadline(Duration length) const { return base_ + length + slip_; }
    /// Waits for that deadline, and gives how long the current frame really lasted.
    Duration wait(Duration length);

    /// For a program that cannot wait, and runs only now and then: starts the next frame now, early or late. The
    /// deadlines run on, unless it is more than `tolerance` late.
    Duration pass(Duration length, Duration tolerance);
    /// Moves all later deadlines.
    void shift(Duration by) { base_ += by; }

private:
    void wait_precisely(Duration deadline);

    Clock* clock_;
    LimiterMethod method_;
    Duration base_{};        ///< what the current frame's length counts from
    Duration frame_start_{}; ///< when it really began
    Duration slip_{};        ///< a slight lateness that is still being made good
    Duration spin_ = 100us;
};

} // namespace framelab
