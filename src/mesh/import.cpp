#include "mesh/import.hpp"

#include "core/error.hpp"
#include "core/text.hpp"
#include "mesh/heightmap.hpp"
#include "mesh/importer_process.hpp"
#include "mesh/packed_tile.hpp"
#include "mesh/tiff_heights.hpp"

#include <algorithm>
#include <cmath>

namespace framelab {
namespace {

ImportedMesh import_tile(Bytes heights, const std::string& name) {
    ImportedMesh imported{mesh_from_hgt(heights, name)};
    if (const auto side = std::lround(std::sqrt(heights.size() / 2)); side != 1201 && side != 3601) {
        imported.warnings.push_back(
            fmt::format("this tile has {} heights a side, not SRTM's 1201 or 3601, so it may be cut off", side));
    }
    return imported;
}

/// A .raw may also be text, with a triangle on each line.
bool is_text(std::string_view file) {
    return file.find_first_of("0123456789") != std::string_view::npos &&
           file.find_first_of(" \t") != std::string_view::npos &&
           std::none_of(file.begin(), file.end(),
                        [](unsigned char c) { return c < 32 && c != '\t' && c != '\n' && c != '\r'; });
}

/// None if it is no grid of heights.
std::optional<ImportedMesh> import_heights(const InputFile& file, const Path& path) {
    using namespace std::string_view_literals;
    const std::string extension = extension_of(path);
    const std::string_view start = file.text().substr(0, 4);

    if (extension == ".hgt") {
        return import_tile(file.bytes(), path.filename().string());
    }
    if (extension == ".r16" || (extension == ".raw" && !is_text(file.text()))) {
        return mesh_from_raw(file.bytes());
    }
    if (const std::optional<Tile> tile =
            extension == ".zip" || extension == ".gz" ? unpack_tile(file.bytes(), path) : std::nullopt) {
        return import_tile(bytes_of(tile->heights), tile->name);
    }
    if (start == "\x89PNG") {
        return ImportedMesh{mesh_from_png(file.bytes())};
    }
    if (start == "II*\0"sv || start == "MM\0*"sv || start == "II+\0"sv || start == "MM\0+"sv) {
        return mesh_from_tiff(path);
    }
    if (start.starts_with("\xff\xd8\xff")) {
        fail("is a JPEG picture, and a heightmap must be a grey PNG or a TIFF");
    }
    const bool is_esri = extension == ".asc" && lower(file.text().substr(0, 200)).find("ncols") != std::string::npos;
    if (is_esri || extension == ".bil" || extension == ".flt" || extension == ".xyz") {
        fail("is {}; convert it to a GeoTIFF, as with `gdal_translate -ot Float32 IN{} OUT.tif`",
             extension == ".xyz" ? "a list of points" : "an ESRI grid", extension);
    }
    return std::nullopt;
}

bool stands_as_a_wall(const Mesh& mesh) {
    Bounds box;
    for (const glm::vec3 position : mesh.positions) {
        box.include(position);
    }
    return 3 * box.extent().z < std::min(box.extent().x, box.extent().y);
}

} // namespace

ImportedMesh import_mesh(const Path& path, Orientation orientation, Progress& progress) {
    const InputFile file(path);
    progress.report("Importing", 0);
    if (file.bytes().empty()) {
        fail("is empty");
    }
    std::optional<ImportedMesh> heights = import_heights(file, path);
    orientation.up = heights ? UpAxis::y : orientation.up;
    ImportedMesh imported = heights ? std::move(*heights) : import_in_child(path, progress);
    if (imported.mesh.triangles.empty()) {
        fail("has no triangles{}", imported.mesh.skipped_triangles > 0
                                       ? " with finite corners"
                                       : ": it is a point cloud, lines alone, or no mesh at all");
    }
    if (!heights && orientation.up == UpAxis::y && stands_as_a_wall(imported.mesh)) {
        imported.warnings.emplace_back("this mesh is thin along z, so it stands like a wall without --up z");
    }
    orient(imported.mesh, orientation);
    return imported;
}

} // namespace framelab
