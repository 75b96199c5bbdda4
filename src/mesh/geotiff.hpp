#pragma once

#include <glm/vec2.hpp>
#include <tiffio.h>

#include <cmath>
#include <optional>

namespace framelab {

/// What the tags of GeoTIFF and of GDAL say of a grid of heights.
struct Georeference {
    std::optional<glm::vec2> cell_size; ///< in metres
    bool starts_in_the_south = false;
    float metres_per_sample = 1;
    float no_data = NAN;
    bool assumes_feet = false; ///< the file does not give its heights' unit, and its map is in feet
};

[[nodiscard]] Georeference georeference_of(TIFF* tiff, int rows);

} // namespace framelab
