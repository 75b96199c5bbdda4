#pragma once

#include "mesh/mesh.hpp"
#include "platform/descriptor.hpp"

#include <string_view>

namespace framelab {

// Errors here give the cause alone.

/// A grey PNG: one unit a pixel, with white 15% of the longer side above black.
[[nodiscard]] Mesh mesh_from_png(Bytes file);
/// An SRTM tile, in metres. A `name` like N44W072 gives the latitude, which sets a cell's width.
[[nodiscard]] Mesh mesh_from_hgt(Bytes file, std::string_view name);

} // namespace framelab
