#pragma once

#include "engine/core/time.hpp"

#include <algorithm>

namespace framelab::timecode {

/// A time step that knows the clock beneath it. Game time is the sum of the deltas that it has issued.
class ClockedTimeStep {
public:
    virtual ~ClockedTimeStep() = default;
    /// The delta for a frame that begins at `clock`, when game time stands at `game`.
    [[nodiscard]] virtual Duration delta(Duration clock, Duration game) const = 0;
};

/// One period a frame, whatever the clock says.
class SteadyTimeStep final : public ClockedTimeStep {
public:
    explicit SteadyTimeStep(Hertz rate) : rate_(rate) {}

    /// Periods differ by a nanosecond here and there, so that their sum stays exact.
    [[nodiscard]] Duration delta(Duration /*clock*/, Duration game) const override {
        const std::int64_t count = rate_.count_by(game);
        return rate_.time_of(count + 1) - rate_.time_of(count);
    }

private:
    Hertz rate_;
};

/// The same, but with deltas up to `most` times as long while game time is behind the clock, and shorter while ahead.
class CatchUpTimeStep final : public ClockedTimeStep {
public:
    CatchUpTimeStep(Hertz rate, double most) : steady_(rate), most_(most) {}

    [[nodiscard]] Duration delta(Duration clock, Duration game) const override {
        const Duration usual = steady_.delta(clock, game);
        // Jitter is not worth chasing.
        const bool level = std::chrono::abs(clock - game - usual) < usual / 4;
        return level ? usual : std::clamp(clock - game, 1ns, scaled(usual, most_));
    }

private:
    SteadyTimeStep steady_;
    double most_;
};

} // namespace framelab::timecode
