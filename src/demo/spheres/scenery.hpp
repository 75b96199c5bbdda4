#pragma once

#include "demo/spheres/sprites.hpp"
#include "engine/core/theme.hpp"

namespace framelab::spheres {

/// What stands on the field for the focus to travel over, from far to near. The original camera sees none.
[[nodiscard]] std::vector<Sprite> scenery_for(const Camera& camera, Theme theme);

} // namespace framelab::spheres
