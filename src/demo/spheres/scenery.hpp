// What stands on the field around the track.
#pragma once

#include "demo/spheres/sprites.hpp"
#include "engine/core/theme.hpp"

namespace framelab::spheres {

/// A fairground with a subject for each part of the focus's swing, from far to near. The original camera sees none.
[[nodiscard]] std::vector<Sprite> scenery_for(const Camera& camera, Theme theme);
/// The lamps beside the track that are nearest to an x on the stage: two in each row.
[[nodiscard]] std::array<glm::vec3, 4> lamps_near(const Camera& camera, float x);

} // namespace framelab::spheres
