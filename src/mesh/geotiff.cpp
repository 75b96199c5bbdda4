#include "mesh/geotiff.hpp"

#include "core/text.hpp"
#include "mesh/heightmap.hpp"

namespace framelab {
namespace {

enum class GeoTag : ttag_t {
    pixel_scale = 33550,
    tie_point = 33922,
    transformation = 34264,
    keys = 34735,
    gdal_metadata = 42112,
    gdal_no_data = 42113
};
enum class GeoKey : std::uint16_t { model_type = 1024, map_unit = 3076, height_unit = 4099 };

/// libtiff passes these tags on without knowing them.
template <typename T>
std::span<const T> array_of(TIFF* tiff, GeoTag tag, TIFFDataType type) {
    const TIFFField* field = TIFFFindField(tiff, static_cast<ttag_t>(tag), type);
    std::uint32_t count = 0;
    const T* values = nullptr;
    const bool is_there = field != nullptr && TIFFFieldReadCount(field) == TIFF_VARIABLE2 &&
                          TIFFGetField(tiff, static_cast<ttag_t>(tag), &count, &values) == 1;
    return {values, is_there ? count : 0};
}

std::string_view text_of(TIFF* tiff, GeoTag tag) {
    const auto letters = array_of<char>(tiff, tag, TIFF_ASCII);
    const std::string_view text(letters.data(), letters.size());
    return trim(text.substr(0, text.find('\0')));
}

std::optional<int> value_of(TIFF* tiff, GeoKey key) {
    const auto keys = array_of<std::uint16_t>(tiff, GeoTag::keys, TIFF_SHORT);
    for (std::size_t entry = 4; entry + 3 < keys.size(); entry += 4) {
        if (keys[entry] == static_cast<std::uint16_t>(key)) {
            return keys[entry + 3];
        }
    }
    return std::nullopt;
}

/// By EPSG's codes. The foot and the US survey foot differ by two parts in a million.
double metres_in(std::optional<int> unit) {
    const int code = unit.value_or(0);
    return code == 9002 || code == 9003 ? 0.3048 : 1;
}

/// Where the grid lies, in the map's own unit.
struct Placement {
    glm::dvec2 cell{};
    double first_northing = 0;
    double northing_per_row = 0;
};

Placement placement_of(TIFF* tiff) {
    if (const auto scale = array_of<double>(tiff, GeoTag::pixel_scale, TIFF_DOUBLE); scale.size() >= 2) {
        const auto tie_point = array_of<double>(tiff, GeoTag::tie_point, TIFF_DOUBLE);
        // GDAL too reads a negative scale as a slip of the writer's.
        const glm::dvec2 cell(std::abs(scale[0]), std::abs(scale[1]));
        return {cell, tie_point.size() >= 6 ? tie_point[4] : 0, -cell.y};
    }
    if (const auto matrix = array_of<double>(tiff, GeoTag::transformation, TIFF_DOUBLE); matrix.size() == 16) {
        return {{std::hypot(matrix[0], matrix[4]), std::hypot(matrix[1], matrix[5])}, matrix[7], matrix[5]};
    }
    return {};
}

/// GDAL writes it as <Item name="SCALE" sample="0" role="scale">0.1</Item>.
double stated_scale(std::string_view metadata) {
    constexpr std::string_view opening = "role=\"scale\">";
    const std::size_t start = metadata.find(opening);
    const std::string_view rest = start == std::string_view::npos ? "" : metadata.substr(start + opening.size());
    const double scale = parse_number(trim(rest.substr(0, rest.find('<')))).value_or(0);
    return std::abs(scale) > 1e-9 && std::abs(scale) < 1e6 ? scale : 1;
}

} // namespace

Georeference georeference_of(TIFF* tiff, int rows) {
    const std::optional<int> map_unit = value_of(tiff, GeoKey::map_unit);
    const std::optional<int> height_unit = value_of(tiff, GeoKey::height_unit);
    Georeference found;
    found.metres_per_sample = static_cast<float>(stated_scale(text_of(tiff, GeoTag::gdal_metadata)) *
                                                 metres_in(height_unit ? height_unit : map_unit));
    found.no_data = static_cast<float>(parse_number(text_of(tiff, GeoTag::gdal_no_data)).value_or(NAN));
    found.assumes_feet = metres_in(map_unit) != 1 && !height_unit;

    const auto [cell, first_northing, northing_per_row] = placement_of(tiff);
    if (cell.x * cell.y > 0 && cell.x + cell.y < 1e9) {
        constexpr int geographic = 2;
        const std::optional<int> model = value_of(tiff, GeoKey::model_type);
        const bool in_degrees = model ? model == geographic : cell.y < 0.005;
        const double latitude = first_northing + northing_per_row * rows / 2;
        found.cell_size = in_degrees ? cell * metres_per_degree(latitude) : cell * metres_in(map_unit);
        found.starts_in_the_south = northing_per_row > 0;
    }
    return found;
}

} // namespace framelab
