#pragma once

#include "modules/terrain/mesh/mesh.hpp"

namespace framelab::terrain {

/// The height of the generated landscape's lakes. What lies below it is drawn as water.
constexpr float landscape_water_level = 0;

/// Mountains and lakes on a square 1,000 units wide, of `cells` by `cells`. The same land at any detail.
[[nodiscard]] Mesh generate_landscape(int cells);

} // namespace framelab::terrain
