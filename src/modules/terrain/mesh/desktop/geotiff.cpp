#include "modules/terrain/mesh/desktop/geotiff.hpp"

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "modules/terrain/mesh/desktop/map_keys.hpp"
#include "modules/terrain/mesh/heightmap.hpp"

#include <glm/mat3x2.hpp>

namespace framelab::terrain {
namespace {

constexpr ttag_t pixel_scale_tag = 33550;
constexpr ttag_t tie_points_tag = 33922;
constexpr ttag_t transformation_tag = 34264;

std::string_view text_of(TIFF* tiff, ttag_t tag) {
    const auto letters = values_of<char>(tiff, tag, TIFF_ASCII);
    const std::string_view text(letters.data(), letters.size());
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

/// From a pixel's column and row to its place on the map. None if the file does not place its pixels.
std::optional<glm::dmat3x2> pixels_to_map(TIFF* tiff) {
    if (const auto matrix = values_of<double>(tiff, transformation_tag, TIFF_DOUBLE); matrix.size() == 16) {
        return glm::dmat3x2(matrix[0], matrix[4], matrix[1], matrix[5], matrix[3], matrix[7]);
    }
    const auto scale = values_of<double>(tiff, pixel_scale_tag, TIFF_DOUBLE);
    if (scale.size() < 2) {
        return std::nullopt;
    }
    glm::dmat3x2 to_map(scale[0], 0, 0, -scale[1], 0, 0);
    if (const auto tie = values_of<double>(tiff, tie_points_tag, TIFF_DOUBLE); tie.size() >= 6) {
        to_map[2] = glm::dvec2(tie[3], tie[4]) - to_map * glm::dvec3(tie[0], tie[1], 0);
    }
    return to_map;
}

/// A projection may stretch the ground, as Web Mercator does by two at 60° north. So the cell is measured on the globe.
glm::dvec2 projected_cell(const CellCorners& projected, const MapKeys& map) {
    const glm::dvec2 on_map = projected.sides(glm::dvec2(map.metres_per_unit));
    const std::optional<CellCorners> in_degrees = map.unprojected(projected);
    if (!in_degrees) {
        return on_map;
    }
    CellCorners corners = *in_degrees;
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
    const MapKeys map = map_keys_of(tiff);
    Georeference found;
    found.names_its_map = map.is_named;
    const double scale = parse_number(gdal_item(tiff, "scale")).value_or(1);
    const std::string_view unit_name = gdal_item(tiff, "unittype");
    const std::optional<double> height_unit =
        unit_name.empty() ? map.metres_per_height_unit() : metres_in_named_unit(unit_name);
    found.metres_per_sample =
        static_cast<float>((std::abs(scale) > 1e-9 && std::abs(scale) < 1e6 ? scale : 1) * height_unit.value_or(1));
    if (!height_unit && map.metres_per_unit != 1) {
        fail("does not give the unit of its heights, and on a map in feet they may be feet or, as after gdalwarp, "
             "metres; "
             "say which with `gdal_edit.py -units ft FILE.tif` or `-units m`");
    }
    found.no_data = parse_number(text_of(tiff, TIFFTAG_GDAL_NODATA));

    const std::optional<glm::dmat3x2> to_map = pixels_to_map(tiff);
    if (!to_map) {
        return found;
    }
    const glm::dvec2 middle = *to_map * glm::dvec3(grid.width / 2.0, grid.height / 2.0, 1);
    const glm::dvec2 across = middle + (*to_map)[0];
    const glm::dvec2 down = middle + (*to_map)[1];
    const CellCorners corners{{middle.x, across.x, down.x}, {middle.y, across.y, down.y}};
    // GDAL too reads a negative pixel scale as a slip of the writer's.
    found.starts_in_the_south = values_of<double>(tiff, pixel_scale_tag, TIFF_DOUBLE).size() < 2 && down.y > middle.y;
    const bool in_degrees = map.model == MapKeys::Model::unstated ? corners.sides(glm::dvec2(1)).y < 0.005
                                                                  : map.model == MapKeys::Model::geographic;
    const double degrees = map.degrees_per_unit; // A map may be in grads.
    const glm::dvec2 cell =
        in_degrees ? corners.sides(degrees * metres_per_degree(degrees * middle.y)) : projected_cell(corners, map);
    if (!(cell.x > 1e-9 && cell.y > 1e-9 && cell.x + cell.y < 1e9)) {
        fail("has cells whose size on the ground cannot be told; convert it with {}", warp_command);
    }
    found.cell_size = cell;
    return found;
}

} // namespace framelab::terrain
