#include "mesh/geotiff.hpp"

#include "core/error.hpp"
#include "core/text.hpp"
#include "mesh/heightmap.hpp"

#include <geo_normalize.h>
#include <geotiffio.h>
#include <proj.h>
#include <xtiffio.h>

#include <array>
#include <memory>

namespace framelab {
namespace {

using Owned = std::unique_ptr<PJ, PJ* (*)(PJ*)>;

void ignore_complaint(GTIF* /*keys*/, int /*level*/, const char* /*format*/, ...) {}

/// libtiff passes GDAL's tags on without knowing them.
std::string_view text_of(TIFF* tiff, ttag_t tag) {
    const TIFFField* field = TIFFFindField(tiff, tag, TIFF_ASCII);
    std::uint32_t count = 0;
    const char* letters = nullptr;
    const bool is_there = field != nullptr && TIFFFieldReadCount(field) == TIFF_VARIABLE2 &&
                          TIFFGetField(tiff, tag, &count, &letters) == 1;
    const std::string_view text(letters, is_there ? count : 0);
    return trim(text.substr(0, text.find('\0')));
}

/// GDAL writes <Item name="SCALE" sample="0" role="scale">0.1</Item>.
std::string_view gdal_item(TIFF* tiff, std::string_view role) {
    const std::string_view metadata = text_of(tiff, TIFFTAG_GDAL_METADATA);
    const std::string opening = fmt::format("role=\"{}\">", role);
    const std::size_t start = metadata.find(opening);
    const std::string_view rest = start == std::string_view::npos ? "" : metadata.substr(start + opening.size());
    return trim(rest.substr(0, rest.find('<')));
}

double metres_in_named_unit(std::string_view given) {
    const std::string name = lower(given);
    const auto has = [&](std::string_view part) { return name.find(part) != std::string::npos; };
    if (has("ft") || has("foot") || has("feet")) {
        return 0.3048; // The US survey foot differs by two parts in a million.
    }
    if (name != "m" && !name.starts_with("metre") && !name.starts_with("meter")) {
        fail("gives its heights in '{}', and only metres and feet are read; `gdal_edit.py -units m -scale N FILE.tif` "
             "says that one of them is N metres",
             given.substr(0, 40));
    }
    return 1;
}

/// None where the file does not say.
std::optional<double> metres_in_height_unit(TIFF* tiff, GTIF* keys) {
    if (const std::string_view name = gdal_item(tiff, "unittype"); !name.empty()) {
        return metres_in_named_unit(name);
    }
    auto* database = static_cast<PJ_CONTEXT*>(GTIFGetPROJContext(keys, 1, nullptr));
    unsigned short code = 0;
    double metres = 0;
    if (GTIFKeyGetSHORT(keys, VerticalUnitsGeoKey, &code, 0, 1) == 1) {
        GTIFGetUOMLengthInfoEx(database, code, nullptr, &metres);
    } else if (GTIFKeyGetSHORT(keys, VerticalCSTypeGeoKey, &code, 0, 1) == 1) {

        const Owned system(
            proj_create_from_database(database, "EPSG", std::to_string(code).c_str(), PJ_CATEGORY_CRS, 0, nullptr),
            proj_destroy);
        const Owned axes(system ? proj_crs_get_coordinate_system(database, system.get()) : nullptr, proj_destroy);
        if (axes) {
            proj_cs_get_axis_info(database, axes.get(), proj_cs_get_axis_count(database, axes.get()) - 1, nullptr,
                                  nullptr, nullptr, &metres, nullptr, nullptr, nullptr);
        }
    }
    return metres > 0 ? std::optional(metres) : std::nullopt;
}

/// The middle of the grid, and the places one column and one row further on.
struct CellCorners {
    std::array<double, 3> x;
    std::array<double, 3> y;

    /// Side 1 or 2 of the cell, where a unit of x and one of y are this long.
    [[nodiscard]] glm::dvec2 side(std::size_t i, glm::dvec2 unit) const {
        return glm::dvec2(x.at(i) - x[0], y.at(i) - y[0]) * unit;
    }
    [[nodiscard]] glm::dvec2 sides(glm::dvec2 unit) const {
        return {glm::length(side(1, unit)), glm::length(side(2, unit))};
    }
};

/// Turns places on the map into degrees. libgeotiff knows projections by their parameters, and PROJ more by their code.
bool unproject(CellCorners& corners, GTIFDefn& map) {
    if (map.CTProjection != KvUserDefined && GTIFProj4ToLatLong(&map, 3, corners.x.data(), corners.y.data()) != 0) {
        return true;
    }
    const Owned as_defined(
        proj_create_crs_to_crs(nullptr, fmt::format("EPSG:{}", map.PCS).c_str(), "OGC:CRS84", nullptr), proj_destroy);
    const Owned east_first(as_defined ? proj_normalize_for_visualization(nullptr, as_defined.get()) : nullptr,
                           proj_destroy);
    return east_first && proj_trans_generic(east_first.get(), PJ_FWD, corners.x.data(), sizeof(double), 3,
                                            corners.y.data(), sizeof(double), 3, nullptr, 0, 0, nullptr, 0, 0) == 3;
}

/// A projection may stretch the ground, as Web Mercator does by two at 60° north. So the cell is measured on the globe.
glm::dvec2 projected_cell(CellCorners corners, GTIFDefn& map, GTIF* keys) {
    const glm::dvec2 on_map = corners.sides(glm::dvec2(map.UOMLengthInMeters));
    if (!unproject(corners, map)) {
        // A site's own grid has no projection at all.
        if (map.PCS != KvUserDefined || GTIFKeyInfo(keys, PCSCitationGeoKey, nullptr, nullptr) > 0) {
            fail("is in a map projection that is not known here; convert it with {}", warp_command);
        }
        return on_map;
    }
    for (double& longitude : corners.x) {
        longitude = corners.x[0] + std::remainder(longitude - corners.x[0], 360);
    }
    const glm::dvec2 unit = metres_per_degree(corners.y[0]);
    if (std::abs(glm::dot(glm::normalize(corners.side(1, unit)), glm::normalize(corners.side(2, unit)))) > 0.05) {
        fail("is in a projection that skews this ground; convert it with {}", warp_command);
    }
    // The globe here is a sphere, so within a hundredth the map's own figure is the better one.
    const glm::dvec2 on_globe = corners.sides(unit);
    return glm::any(glm::greaterThan(glm::abs(on_globe / on_map - 1.0), glm::dvec2(0.01))) ? on_globe : on_map;
}

} // namespace

Georeference georeference_of(TIFF* tiff, Size grid) {
    const std::unique_ptr<GTIF, void (*)(GTIF*)> keys(GTIFNewEx(tiff, ignore_complaint, nullptr), GTIFFree);
    if (!keys) {
        fail("is a GeoTIFF whose keys are damaged; `gdal_translate IN.tif OUT.tif` may mend them");
    }
    proj_log_level(static_cast<PJ_CONTEXT*>(GTIFGetPROJContext(keys.get(), 1, nullptr)), PJ_LOG_NONE);
    proj_log_level(PJ_DEFAULT_CTX, PJ_LOG_NONE);
    GTIFDefn map{};
    GTIFGetDefn(keys.get(), &map);
    Georeference found;
    found.names_its_map =
        map.Model != KvUserDefined || GTIFKeyInfo(keys.get(), PCSCitationGeoKey, nullptr, nullptr) > 0;
    const double scale = parse_number(gdal_item(tiff, "scale")).value_or(1);
    const std::optional<double> height_unit = metres_in_height_unit(tiff, keys.get());
    found.metres_per_sample =
        static_cast<float>((std::abs(scale) > 1e-9 && std::abs(scale) < 1e6 ? scale : 1) * height_unit.value_or(1));
    if (!height_unit && map.UOMLengthInMeters != 1) {
        fail("does not give the unit of its heights, and on a map in feet they may be feet or, as after gdalwarp, "
             "metres; "
             "say which with `gdal_edit.py -units ft FILE.tif` or `-units m`");
    }
    found.no_data = parse_number(text_of(tiff, TIFFTAG_GDAL_NODATA));

    const glm::dvec2 middle = glm::dvec2(grid.width, grid.height) / 2.0;
    CellCorners corners{{middle.x, middle.x + 1, middle.x}, {middle.y, middle.y, middle.y + 1}};
    double* scales = nullptr;
    std::uint16_t count = 0;
    const bool has_scales = TIFFGetField(tiff, TIFFTAG_GEOPIXELSCALE, &count, &scales) == 1 && count >= 2;
    for (std::size_t i = 0; i < 3; ++i) {
        if (GTIFImageToPCS(keys.get(), &corners.x.at(i), &corners.y.at(i)) == 0) {
            if (!has_scales) {
                return found;
            }
            corners.x.at(i) *= scales[0];
            corners.y.at(i) *= -scales[1];
        }
    }
    // GDAL too reads a negative pixel scale as a slip of the writer's.
    found.starts_in_the_south = !has_scales && corners.y[2] > corners.y[0];
    const bool in_degrees =
        map.Model == KvUserDefined ? corners.sides(glm::dvec2(1)).y < 0.005 : map.Model == ModelTypeGeographic;
    const double degrees =
        std::abs(map.UOMAngleInDegrees - 1) > 1e-6 ? map.UOMAngleInDegrees : 1; // A map may be in grads.
    const glm::dvec2 cell = in_degrees ? corners.sides(degrees * metres_per_degree(degrees * corners.y[0]))
                                       : projected_cell(corners, map, keys.get());
    if (!(cell.x > 1e-9 && cell.y > 1e-9 && cell.x + cell.y < 1e9)) {
        fail("has cells whose size on the ground cannot be told; convert it with {}", warp_command);
    }
    found.cell_size = cell;
    return found;
}

} // namespace framelab
