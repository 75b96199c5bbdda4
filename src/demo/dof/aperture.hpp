// The shapes of a lens's opening, and sample points in them.
#pragma once

#include <glm/vec2.hpp>

#include <vector>

namespace framelab {

enum class Aperture { disc, hexagon, gaussian };

/// Points across an aperture, centred, with a variance of 1 along each axis. The first few of them cover it too.
[[nodiscard]] std::vector<glm::vec2> aperture_points(Aperture shape, int count);

} // namespace framelab
