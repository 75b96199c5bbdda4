#pragma once

#include "engine/platform/progress.hpp"
#include "modules/terrain/mesh/desktop/assimp_reader.hpp"

// Assimp may crash or spin on a damaged file, so it runs in another process: this program, started again.

namespace framelab::terrain {

/// It can be cancelled, and never hangs. Errors give the cause alone.
[[nodiscard]] ImportedMesh import_in_child(const Path& path, Progress& progress);
/// Every `main` that imports meshes starts with this. If the words ask for the importer, it does that work and says so.
[[nodiscard]] bool serve_importer(const std::vector<std::string>& words);

} // namespace framelab::terrain
