// What stands in for the libraries that a page does without.

#include "engine/core/error.hpp"
#include "modules/terrain/mesh/desktop/importer_process.hpp"
#include "modules/terrain/mesh/desktop/packed_tile.hpp"
#include "modules/terrain/mesh/desktop/tiff_heights.hpp"
#include "modules/timecode/ltc.hpp"

namespace framelab {

ImportedMesh import_in_child(const Path& /*path*/, Progress& /*progress*/) {
    fail("this kind of mesh is read in the desktop program; `framelab octree build` makes a .oct that opens here");
}

std::optional<PackedTile> unpack_tile(Bytes /*file*/, const Path& /*path*/) {
    fail("a packed tile is read in the desktop program; the .hgt in it opens here");
}

Mesh mesh_from_tiff(const Path& /*path*/) {
    fail("a TIFF is read in the desktop program; a grey PNG opens here");
}

timecode::Recording timecode::read_ltc(const Path& path, std::optional<int> /*channel*/, Progress& /*progress*/) {
    fail("{}: recordings are read in the desktop program", path.string());
}

} // namespace framelab
