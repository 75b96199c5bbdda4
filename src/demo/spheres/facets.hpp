#pragma once

#include <glm/vec4.hpp>

#include <vector>

namespace framelab {

/// The faces of a unit sphere of so many segments around and from pole to pole: outward normal, distance from the
/// centre.
[[nodiscard]] std::vector<glm::vec4> faceted_sphere_planes(int around, int down);

} // namespace framelab
