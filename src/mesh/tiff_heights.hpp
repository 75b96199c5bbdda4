#pragma once

#include "mesh/mesh.hpp"
#include "platform/input_file.hpp"

namespace framelab {

/// A TIFF with one channel. Unsigned integers read as a PNG's do; floats and signed ones are metres, unless its
/// Georeference says otherwise. Errors give the cause alone.
[[nodiscard]] ImportedMesh mesh_from_tiff(const Path& path);

} // namespace framelab
