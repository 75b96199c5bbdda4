#pragma once

#include "modules/terrain/scene/flight.hpp"

#include <algorithm>
#include <cmath>

namespace framelab::terrain {

/// The benchmarks' cameras: twelve, spread over the middle of a terrain, just above the ground, level, facing every
/// way.
[[nodiscard]] inline std::vector<Pose> ground_views(const Octree& tree, const Flight& flight) {
    constexpr int count = 12;
    std::vector<Pose> poses;
    for (int i = 0; i < count; ++i) {
        // A sunflower's spiral.
        const glm::dvec3 wanted =
            0.7 * std::sqrt((i + 0.5) / count) * glm::dvec3(std::cos(2.4 * i), 0, std::sin(2.4 * i));
        const auto distance = [&](glm::vec3 position) {
            return glm::length((flight.fitted(position) - wanted) * glm::dvec3(1, 0, 1));
        };
        const glm::vec3 ground = *std::min_element(tree.positions.begin(), tree.positions.end(),
                                                   [&](glm::vec3 a, glm::vec3 b) { return distance(a) < distance(b); });
        poses.push_back({flight.fitted(ground) + glm::dvec3(0, 0.01, 0), 360.0 * i / count, 0});
    }
    return poses;
}

} // namespace framelab::terrain
