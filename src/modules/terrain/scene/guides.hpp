#pragma once

#include "modules/terrain/scene/simulation.hpp"

// Lines and faces that explain the tree, in the fitted space.

namespace framelab::terrain {

/// The boxes of the visible nodes at a depth, and of the leaves above it.
[[nodiscard]] std::vector<glm::vec3> box_lines(const World& world, const Visible& visible, std::uint32_t depth);
/// The edges of the first triangles of `ranges`, lifted towards the eye so that their own faces do not hide them.
[[nodiscard]] std::vector<glm::vec3> wire_lines(const Flight& flight, const Octree& tree,
                                                const std::vector<TriangleRange>& ranges, glm::dvec3 eye);
[[nodiscard]] std::vector<glm::vec3> frustum_lines(const Pose& pose, Size picture);
/// Its four sides as triangles, the furthest from `eye` first.
[[nodiscard]] std::vector<glm::vec3> frustum_sides(const Pose& pose, Size picture, glm::dvec3 eye);
/// Where to stand to see what a camera sees, and what it does not.
[[nodiscard]] Pose looking_at(const Pose& camera);

} // namespace framelab::terrain
