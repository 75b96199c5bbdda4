#include "modules/terrain/mesh/desktop/map_keys.hpp"

#include "engine/core/error.hpp"
#include "modules/terrain/mesh/desktop/geotiff.hpp"

#include <glm/trigonometric.hpp>

#include <algorithm>
#include <map>

// The common maps, for Windows, which has no PROJ. The numbers are the GeoTIFF standard's keys, and EPSG's codes.

namespace framelab::terrain {
namespace {

constexpr ttag_t key_directory = 34735;
enum Key {
    model_type = 1024,
    geographic_system = 2048,
    angle_unit = 2054,
    projected_system = 3072,
    citation = 3073,
    length_unit = 3076,
    height_system = 4096,
    height_unit = 4099
};
enum Code { geographic = 2, web_mercator = 3857, metre = 9001, foot = 9002, survey_foot = 9003, degree = 9102 };

bool is_one_of(int code, std::initializer_list<int> codes) {
    return std::ranges::count(codes, code) > 0;
}

/// UTM on WGS 84, NAD83, NAD83(2011), NAD27, ETRS89, GDA94 and GDA2020.
bool is_utm(int code) {
    const auto within = [&](int first, int last) { return code >= first && code <= last; };
    return within(32601, 32660) || within(32701, 32760) || within(26901, 26923) || within(6330, 6348) ||
           within(26701, 26722) || within(25828, 25838) || within(28348, 28358) || within(7846, 7859);
}

[[noreturn]] void refuse_map() {
    fail("is on a map that framelab for Windows does not know. If its heights are in feet, say so with `gdal_edit.py "
         "-units ft IN.tif`. Then convert it with {}",
         warp_command);
}

std::optional<double> metres_in_height_unit(int unit, int system) {
    // NGVD29, and NAVD88 in two kinds of feet.
    if (unit == foot || unit == survey_foot || (unit == 0 && is_one_of(system, {5702, 6360, 8228}))) {
        return 0.3048;
    }
    // EGM2008, WGS 84, NAVD88 and EGM96.
    if (unit == metre || (unit == 0 && is_one_of(system, {3855, 4979, 5703, 5773}))) {
        return 1;
    }
    if (unit != 0 || system != 0) {
        fail("gives its heights in a system that framelab for Windows does not know; name their unit with "
             "`gdal_edit.py -units m FILE.tif` or `-units ft`");
    }
    return std::nullopt;
}

CellCorners from_web_mercator(CellCorners corners) {
    constexpr double radius = 6378137;
    for (std::size_t i = 0; i < 3; ++i) {
        corners.x.at(i) = glm::degrees(corners.x.at(i) / radius);
        corners.y.at(i) = glm::degrees(std::atan(std::sinh(corners.y.at(i) / radius)));
    }
    return corners;
}

} // namespace

TIFF* open_tiff(int descriptor) {
    return TIFFFdOpen(descriptor, "", "rm");
}

MapKeys map_keys_of(TIFF* tiff) {
    // After a header, each key has four numbers: itself, the tag that holds its value, a count and the value.
    const auto directory = values_of<std::uint16_t>(tiff, key_directory, TIFF_SHORT);
    std::map<int, int> keys;
    for (std::size_t at = 4; at + 4 <= directory.size(); at += 4) {
        keys[directory[at]] = directory[at + 1] == 0 ? directory[at + 3] : -1;
    }
    MapKeys map{.is_named = keys[model_type] != 0 || keys[citation] != 0};
    map.metres_per_height_unit = std::bind_front(metres_in_height_unit, keys[height_unit], keys[height_system]);
    map.unprojected = [system = keys[projected_system]](CellCorners corners) {
        // Further from the middle of its zone, UTM stretches the ground by over a hundredth.
        if (is_utm(system) && std::abs(corners.x[0] - 500e3) > 900e3) {
            refuse_map();
        }
        return system == web_mercator ? std::optional(from_web_mercator(corners)) : std::nullopt;
    };
    if (keys[model_type] == geographic) {
        map.model = MapKeys::Model::geographic;
        // ETRS89, NAD83 and WGS 84 are in degrees without saying so.
        if (keys[angle_unit] != degree &&
            (keys[angle_unit] != 0 || !is_one_of(keys[geographic_system], {4258, 4269, 4326}))) {
            refuse_map();
        }
    } else if (map.is_named || keys[projected_system] != 0 || keys[length_unit] != 0) {
        map.model = MapKeys::Model::projected;
        if ((!is_utm(keys[projected_system]) && keys[projected_system] != web_mercator) ||
            !is_one_of(keys[length_unit], {0, metre})) {
            refuse_map();
        }
    }
    return map;
}

} // namespace framelab::terrain
