#include "modules/terrain/mesh/import.hpp"

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "engine/platform/system.hpp"
#include "modules/terrain/mesh/desktop/importer_process.hpp"
#include "modules/terrain/mesh/desktop/packed_tile.hpp"
#include "modules/terrain/mesh/desktop/tiff_heights.hpp"
#include "modules/terrain/mesh/heightmap.hpp"
#include "modules/terrain/mesh/mesh_formats.hpp"

#include <algorithm>
#include <cmath>

namespace framelab::terrain {
namespace {

/// A .raw may also be text, with a triangle on each line.
bool is_text(std::string_view file) {
    return file.find_first_of("0123456789") != std::string_view::npos &&
           file.find_first_of(" \t") != std::string_view::npos &&
           std::none_of(file.begin(), file.end(),
                        [](unsigned char c) { return c < 32 && c != '\t' && c != '\n' && c != '\r'; });
}

/// The readers that need a large library. A browser's table is empty.
struct LibraryReaders {
    decltype(&mesh_from_packed_tile) packed_tile = nullptr;
    decltype(&mesh_from_tiff) tiff = nullptr;
    decltype(&import_in_child) any_mesh = nullptr;
};

template <typename Reader>
Reader library_reader(Reader LibraryReaders::*row) {
    LibraryReaders readers;
    if constexpr (!is_in_browser) {
        readers = {mesh_from_packed_tile, mesh_from_tiff, import_in_child};
    }
    if (readers.*row == nullptr) {
        fail("this kind of file is read in the desktop program; `framelab octree build` makes a .oct that opens here");
    }
    return readers.*row;
}

/// None if it is no grid of heights.
std::optional<ImportedMesh> import_heights(const InputFile& file, const Path& path) {
    using namespace std::string_view_literals;
    const std::string extension = extension_of(path);
    const std::string_view start = file.text().substr(0, 4);

    if (extension == ".hgt") {
        return ImportedMesh{mesh_from_hgt(file.bytes(), path.filename().string())};
    }
    if (extension == ".r16" || (extension == ".raw" && !is_text(file.text()))) {
        return mesh_from_raw(file.bytes());
    }
    if (extension == ".zip" || extension == ".gz") {
        if (std::optional<ImportedMesh> tile = library_reader(&LibraryReaders::packed_tile)(file.bytes(), path)) {
            return tile;
        }
    }
    if (start == "\x89PNG") {
        return ImportedMesh{mesh_from_png(file.bytes())};
    }
    if (start == "II*\0"sv || start == "MM\0*"sv || start == "II+\0"sv || start == "MM\0+"sv) {
        return ImportedMesh{library_reader(&LibraryReaders::tiff)(path)};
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

ImportedMesh import_faces(const InputFile& file, const Path& path, Progress& progress) {
    const std::string_view text = file.text();
    if (text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff")) {
        fail("is saved as UTF-16; save it as UTF-8");
    }
    if (std::string_view start = without_byte_order_mark(text.substr(0, 100)); lower(take_word(start)) == "ply") {
        return read_ply(text).to_mesh();
    }
    const std::string extension = extension_of(path);
    return extension == ".obj"   ? read_obj(text).to_mesh()
           : extension == ".stl" ? read_stl(text).to_mesh()
                                 : library_reader(&LibraryReaders::any_mesh)(path, progress);
}

/// A model that is thin along z has a back. Ground that was saved with z up has none.
bool is_ground_with_z_up(const Mesh& mesh) {
    Bounds box;
    for (const glm::vec3 position : mesh.positions) {
        box.include(position);
    }
    return box.extent().z > 0 && 3 * box.extent().z < std::min(box.extent().x, box.extent().y) &&
           one_sidedness(mesh.positions, mesh.triangles, 2) > 0.9;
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
    ImportedMesh imported = heights ? std::move(*heights) : import_faces(file, path, progress);
    if (imported.mesh.triangles.empty()) {
        fail("has no triangles{}", imported.mesh.skipped_triangles > 0
                                       ? " with finite corners"
                                       : ": it is a point cloud, lines alone, or no mesh at all");
    }
    if (!heights && orientation.up == UpAxis::y && is_ground_with_z_up(imported.mesh)) {
        imported.notes.emplace_back("this mesh is a sheet that faces along z; if it is ground, give --up z");
    }
    orient(imported.mesh, orientation);
    return imported;
}

} // namespace framelab::terrain
