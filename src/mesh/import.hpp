#pragma once

#include "mesh/assimp_reader.hpp"
#include "platform/progress.hpp"

namespace framelab {

/// Reads a heightmap, an SRTM tile or a mesh. It never hangs.
/// Errors give the cause alone.
[[nodiscard]] ImportedMesh import_mesh(const Path& path, Orientation orientation, Progress& progress);

} // namespace framelab
