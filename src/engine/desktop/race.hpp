#pragma once

#include "engine/gl/object.hpp"
#include "engine/platform/clock.hpp"
#include "engine/platform/progress.hpp"
#include "engine/platform/signals.hpp"
#include "engine/timing/percentile.hpp"

#include <algorithm>
#include <functional>

namespace framelab {

/// The best time of each piece of drawing, in ms. They take turns, so that the machine's moods fall on all alike.
/// One more round than asked for compiles their shaders.
[[nodiscard]] inline std::vector<double> race(int rounds, const std::vector<std::function<void()>>& racers) {
    std::vector<double> best(racers.size(), INFINITY);
    for (int round = 0; round <= rounds; ++round) {
        for (std::size_t i = 0; i < racers.size(); ++i) {
            const Duration taken = time_taken([&] {
                racers[i]();
                gl::finish();
            });
            best[i] = std::min(best[i], in_milliseconds(taken));
        }
        if (interrupted()) {
            throw Interrupted();
        }
    }
    return best;
}

} // namespace framelab
