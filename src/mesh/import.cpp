#include "mesh/import.hpp"

#include "core/error.hpp"
#include "core/limits.hpp"
#include "core/text.hpp"
#include "mesh/heightmap.hpp"
#include "mesh/importer_process.hpp"

#include <array>
#include <cmath>

namespace framelab {
ImportedMesh import_mesh(const Path& path, Orientation orientation, Progress& progress) {
    const InputFile file(path);
    progress.report("Importing", 0);
    ImportedMesh imported;
    if (file.bytes().empty()) {
        fail("is empty");
    } else if (extension_of(path) == ".hgt") {
        imported.mesh = mesh_from_hgt(file.bytes(), path.filename().string());
        orientation.up = UpAxis::y;
        if (const auto side = std::lround(std::sqrt(file.bytes().size() / 2)); side != 1201 && side != 3601) {
            imported.warnings.push_back(
                fmt::format("this tile has {} heights a side, not SRTM's 1201 or 3601, so it may be cut off", side));
        }
    } else if (file.text().starts_with("\x89PNG")) {
        imported.mesh = mesh_from_png(file.bytes());
        orientation.up = UpAxis::y;
    } else if (file.text().starts_with("\xff\xd8\xff")) {
        fail("is a JPEG picture, and a heightmap must be a grey PNG");
    } else {
        imported = import_in_child(path, progress);
    }
    if (imported.mesh.triangles.empty()) {
        fail("has no triangles{}", imported.mesh.skipped_triangles > 0
                                       ? " with finite corners"
                                       : ": it is a point cloud, lines alone, or no mesh at all");
    }
    orient(imported.mesh, orientation);
    return imported;
}

} // namespace framelab
