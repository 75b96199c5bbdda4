#pragma once

#include "engine/platform/progress.hpp"
#include "modules/terrain/mesh/desktop/assimp_reader.hpp"

namespace framelab::terrain {

/// Reads a heightmap, an SRTM tile or a mesh. It never hangs.
/// Errors give the cause alone.
[[nodiscard]] ImportedMesh import_mesh(const Path& path, Orientation orientation, Progress& progress);

} // namespace framelab::terrain
