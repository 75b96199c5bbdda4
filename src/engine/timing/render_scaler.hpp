#pragma once

#include "engine/core/time.hpp"

#include <array>
#include <deque>

namespace framelab {

/// Dynamic resolution: chooses the share of the picture's width and height at which a scene is drawn.
///
/// It remembers how long a picture took at each scale that proved too slow, and does not try that scale again until
/// there is time for it. So it does not hunt.
class RenderScaler {
public:
    struct Sample {
        Duration interval;          ///< since the picture before was begun
        Duration work;              ///< without any wait for vsync
        Duration least_recent_cost; ///< of the last few pictures at this scale, or zero
    };

    static constexpr std::array steps{1.0, 0.85, 0.7, 0.6, 0.5};

    /// The highest that is not known to take longer than `allowed`.
    [[nodiscard]] double scale(Duration allowed) const { return steps.at(step_for(allowed)); }
    /// Takes the times of a picture that was drawn at that scale.
    void note(Duration allowed, const Sample& sample);
    /// Starts afresh, when something else is to be drawn.
    void forget() { *this = {}; }

private:
    [[nodiscard]] std::size_t step_for(Duration allowed) const;

    [[nodiscard]] Duration sustained_interval() const;

    std::array<Duration, steps.size()> known_cost_{};
    std::size_t step_ = 0;
    std::deque<Duration> recent_; ///< intervals at this step
    int idle_frames_ = 0;         ///< in a row, with time to spare for the full size
    int idle_frames_to_retry_ = 300;
};

} // namespace framelab
