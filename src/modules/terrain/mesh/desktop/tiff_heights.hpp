#pragma once

#include "engine/platform/input_file.hpp"
#include "modules/terrain/mesh/mesh.hpp"

namespace framelab::terrain {

/// A TIFF with one channel. Its values are metres, unless its Georeference says otherwise. Unsigned integers with no
/// cell size are a grey picture, as in a PNG. Errors give the cause alone.
[[nodiscard]] Mesh mesh_from_tiff(const Path& path);

} // namespace framelab::terrain
