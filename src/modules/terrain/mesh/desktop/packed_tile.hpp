// Reading an SRTM tile from a zip or gzip file.
#pragma once

#include "engine/platform/input_file.hpp"
#include "modules/terrain/mesh/mesh.hpp"

#include <optional>

namespace framelab::terrain {

/// The first .hgt in a zip or a gzip file, as SRTM tiles are handed out; none if it holds no such file.
[[nodiscard]] std::optional<ImportedMesh> mesh_from_packed_tile(Bytes file, const Path& path);

} // namespace framelab::terrain
