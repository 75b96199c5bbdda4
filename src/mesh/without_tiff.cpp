#include "core/error.hpp"
#include "mesh/tiff_heights.hpp"

// Takes the place of geotiff.cpp and tiff_heights.cpp in a browser and on Windows, which do without PROJ and its
// database.

namespace framelab {

Mesh mesh_from_tiff(const Path& /*path*/) {
    fail("a TIFF is read only by framelab for Linux, where `framelab octree build` makes a .oct that opens here; so "
         "does a 16-bit grey PNG");
}

} // namespace framelab
