#pragma once

#include "gl/object.hpp"
#include "timing/clock.hpp"
#include "timing/statistics.hpp"

#include <algorithm>
#include <functional>

namespace framelab {

/// The median time of each piece of drawing, in ms. They take turns, so that the machine's moods fall on all alike,
/// and a first round that compiles their shaders is not counted.
[[nodiscard]] inline std::vector<double> race(int rounds, const std::vector<std::function<void()>>& racers) {
    std::vector<std::vector<double>> times(racers.size());
    for (int round = 0; round <= rounds; ++round) {
        for (std::size_t i = 0; i < racers.size(); ++i) {
            const Duration taken = time_taken([&] {
                racers[i]();
                gl::finish();
            });
            if (round > 0) {
                times[i].push_back(in_milliseconds(taken));
            }
        }
        if (interrupted()) {
            throw Interrupted();
        }
    }
    std::vector<double> medians(times.size());
    std::transform(times.begin(), times.end(), medians.begin(), median<double>);
    return medians;
}

} // namespace framelab
