#pragma once

#include "core/size.hpp"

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
    std::optional<double> no_data;
};

/// For a file that was opened with XTIFFOpen. Errors give the cause alone.
[[nodiscard]] Georeference georeference_of(TIFF* tiff, Size grid);

} // namespace framelab
