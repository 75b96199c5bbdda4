#include "modules/terrain/mesh/heightmap.hpp"

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "engine/image/png.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <regex>

namespace framelab::terrain {

namespace {

/// The size of a square of 16-bit values.
Size square_in(Bytes file, std::string_view kind, std::string_view usual_sides) {
    const auto side = static_cast<int>(std::lround(std::sqrt(static_cast<double>(file.size()) / 2)));
    const Size grid{side, side};
    if (side < 2 || 2 * grid.area() != file.size()) {
        fail("is cut off or is no {}: {} bytes are not a square of 16-bit heights, such as {} a side", kind,
             with_commas(file.size()), usual_sides);
    }
    check_triangle_count(2 * Size{side - 1, side - 1}.area());
    return grid;
}

/// In real ground, the high byte changes much less from one height to the next than the low byte does.
bool looks_big_endian(Bytes file) {
    std::array<std::int64_t, 2> changes{};
    for (std::size_t i = 2; i < file.size(); ++i) {
        changes.at(i % 2) += std::abs(std::to_integer<int>(file[i]) - std::to_integer<int>(file[i - 2]));
    }
    return changes[0] > 0 && changes[1] > 4 * changes[0];
}

} // namespace

glm::dvec2 metres_per_degree(double latitude) {
    // Cells keep some width at a pole.
    return 111'195.0 * glm::dvec2(std::cos(glm::radians(std::fmin(std::abs(latitude), 89.5))), 1);
}

Mesh mesh_from_levels(Size size, std::vector<float> levels) {
    const float height_of_level = 0.15F * static_cast<float>(std::max(size.width, size.height)) / 65535;
    for (float& level : levels) {
        level *= height_of_level;
    }
    return mesh_from_heights(size, levels, {1, 1});
}

ImportedMesh mesh_from_raw(Bytes file) {
    if (const double side = std::sqrt(static_cast<double>(file.size())); side > 2 && side == std::floor(side)) {
        fail("is the size of a square of 8-bit or 32-bit heights; export it with 16 bits");
    }
    const Size grid = square_in(file, "raw heightmap", "513 or 1009");
    const std::size_t high = looks_big_endian(file) ? 0 : 1;
    std::vector<float> levels(grid.area());
    for (std::size_t i = 0; i < levels.size(); ++i) {
        levels[i] = static_cast<float>(std::to_integer<int>(file[2 * i + high]) << 8 |
                                       std::to_integer<int>(file[2 * i + 1 - high]));
    }
    ImportedMesh imported{mesh_from_levels(grid, std::move(levels))};
    if (high == 0) {
        imported.notes.emplace_back(
            "these heights are read as big-endian, since they are all spikes in the usual order");
    }
    return imported;
}

Mesh mesh_from_png(Bytes file) {
    const Size size = png_size(file);
    check_triangle_count(2 * Size{size.width - 1, size.height - 1}.area());
    const GreyImage image = decode_grey_png(file);
    return mesh_from_levels(size, {image.levels.begin(), image.levels.end()});
}

Mesh mesh_from_hgt(Bytes file, std::string_view name) {
    constexpr std::int16_t no_data = -32768;
    const Size grid = square_in(file, "SRTM tile", "1201 or 3601");
    std::vector<float> heights(grid.area());
    for (std::size_t i = 0; i < heights.size(); ++i) {
        const auto metres =
            static_cast<std::int16_t>(std::to_integer<int>(file[2 * i]) << 8 | std::to_integer<int>(file[2 * i + 1]));
        heights[i] = metres == no_data ? NAN : static_cast<float>(metres);
    }

    const std::string text = lower(name);
    std::smatch place;
    if (!std::regex_search(text, place, std::regex(R"(([ns])([0-8]\d|90)[_-]?[ew]\d{3})"))) {
        fail("has no place in its name, and a cell's width depends on the latitude; name it like N44W072.hgt");
    }
    const double latitude = std::stod(place[2]) + (place[1] == "n" ? 0.5 : -0.5);
    return mesh_from_heights(grid, heights, metres_per_degree(latitude) / (grid.width - 1.0));
}

} // namespace framelab::terrain
