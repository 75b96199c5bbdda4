#pragma once

#include <glm/geometric.hpp>
#include <glm/vec2.hpp>
#include <tiffio.h>

#include <array>
#include <functional>
#include <optional>
#include <span>

// What a GeoTIFF's keys say of its map. proj/ asks libgeotiff and PROJ. Windows has neither, and builds common_maps/.

namespace framelab::terrain {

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

struct MapKeys {
    enum class Model { unstated, geographic, projected };

    Model model = Model::unstated;
    bool is_named = false;
    double metres_per_unit = 1;
    double degrees_per_unit = 1;
    /// The length of a unit of height; none where the keys do not say.
    std::function<std::optional<double>()> metres_per_height_unit{};
    /// The same places in degrees, or none if the map is true to scale.
    std::function<std::optional<CellCorners>(CellCorners)> unprojected{};
};

/// Null if the file is damaged.
[[nodiscard]] TIFF* open_tiff(int descriptor);
/// Errors give the cause alone.
[[nodiscard]] MapKeys map_keys_of(TIFF* tiff);

/// The values of a tag that is not TIFF's own. libtiff counts them in 16 bits if it was told of the tag, and else
/// in 32.
template <typename Value>
[[nodiscard]] std::span<const Value> values_of(TIFF* tiff, ttag_t tag, TIFFDataType type) {
    const TIFFField* field = TIFFFindField(tiff, tag, type);
    const auto read = [&](auto count) {
        const Value* values = nullptr;
        return TIFFGetField(tiff, tag, &count, &values) == 1 ? std::span(values, count) : std::span<const Value>();
    };
    if (field == nullptr || TIFFFieldPassCount(field) == 0) {
        return {};
    }
    return TIFFFieldReadCount(field) == TIFF_VARIABLE2 ? read(std::uint32_t{}) : read(std::uint16_t{});
}

} // namespace framelab::terrain
