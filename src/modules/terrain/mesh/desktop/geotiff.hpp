// Where a GeoTIFF's grid lies on the ground, and the unit of its heights.
#pragma once

#include "engine/core/size.hpp"

#include <glm/vec2.hpp>
#include <tiffio.h>

#include <cmath>
#include <optional>
#include <string_view>

namespace framelab::terrain {

/// The command that reprojects a GeoTIFF. Without -novshift, it turns feet into metres and still calls them feet.
constexpr std::string_view warp_command =
    "`gdalwarp -t_srs EPSG:4326 -novshift -ot Float32 -dstnodata nan IN.tif OUT.tif`";

/// What the tags of GeoTIFF and of GDAL say of a grid of heights.
struct Georeference {
    std::optional<glm::vec2> cell_size; ///< in metres
    bool names_its_map = false;
    bool starts_in_the_south = false;
    float metres_per_sample = 1;
    std::optional<double> no_data;
};

/// Errors give the cause alone.
[[nodiscard]] Georeference georeference_of(TIFF* tiff, Size grid);

} // namespace framelab::terrain
