#pragma once

#include "mesh/mesh.hpp"
#include "platform/input_file.hpp"

namespace framelab {

/// A mesh, and what else its import found out.
struct ImportedMesh {
    Mesh mesh;
    std::vector<std::string> referenced_files; ///< relative to the source's folder
    std::vector<std::string> warnings;
};

/// Every triangle of every instance, with node transforms applied and equal vertices shared.
/// Assimp may crash or spin on a damaged file, so only a child process should call this. Errors give the cause alone.
[[nodiscard]] ImportedMesh read_with_assimp(const Path& path);

} // namespace framelab
