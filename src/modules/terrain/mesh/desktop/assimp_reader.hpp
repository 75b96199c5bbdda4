#pragma once

#include "engine/platform/input_file.hpp"
#include "modules/terrain/mesh/mesh.hpp"

namespace framelab::terrain {

/// Every triangle of every instance, with node transforms applied and equal vertices shared.
/// Assimp may crash or spin on a damaged file, so only a child process should call this. Errors give the cause alone.
[[nodiscard]] ImportedMesh read_with_assimp(const Path& path);

} // namespace framelab::terrain
