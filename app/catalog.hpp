#pragma once

#include "engine/run/scene.hpp"

namespace framelab {

/// Every scene, the default first.
[[nodiscard]] const std::vector<const Scene*>& all_scenes();
[[nodiscard]] const Scene& find_scene(std::string_view name);

} // namespace framelab
