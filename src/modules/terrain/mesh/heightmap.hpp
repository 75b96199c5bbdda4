#pragma once

#include "engine/platform/descriptor.hpp"
#include "modules/terrain/mesh/mesh.hpp"

#include <string_view>

namespace framelab::terrain {

// Errors here give the cause alone.

/// The length of a degree, to the east and to the north.
[[nodiscard]] glm::dvec2 metres_per_degree(double latitude);

/// Levels from 0 to 65535: one unit a pixel, with white 15% of the longer side above black.
[[nodiscard]] Mesh mesh_from_levels(Size size, std::vector<float> levels);
/// A square of 16-bit levels, as Unity and Unreal write, in either byte order.
[[nodiscard]] ImportedMesh mesh_from_raw(Bytes file);
[[nodiscard]] Mesh mesh_from_png(Bytes file);
/// An SRTM tile, in metres. A place like N44W072, anywhere in `name`, gives the latitude, which sets a cell's width.
[[nodiscard]] Mesh mesh_from_hgt(Bytes file, std::string_view name);

} // namespace framelab::terrain
