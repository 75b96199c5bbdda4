#include "mesh/heightmap.hpp"

#include "core/error.hpp"
#include "core/text.hpp"
#include "image/png.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

namespace framelab {

Mesh mesh_from_png(Bytes file) {
    const Size size = png_size(file);
    check_triangle_count(2 * Size{size.width - 1, size.height - 1}.area());
    const GreyImage image = decode_grey_png(file);
    const float height_of_level = 0.15F * static_cast<float>(std::max(size.width, size.height)) / 65535;
    std::vector<float> heights(size.area());
    std::transform(image.levels.begin(), image.levels.end(), heights.begin(),
                   [&](float level) { return level * height_of_level; });
    return mesh_from_heights(size, heights, {1, 1});
}

Mesh mesh_from_hgt(Bytes file, std::string_view name) {
    constexpr double metres_per_degree = 111'195;
    constexpr std::int16_t no_data = -32768;
    const auto side = static_cast<int>(std::lround(std::sqrt(static_cast<double>(file.size()) / 2)));
    const Size grid{side, side};
    if (side < 2 || 2 * grid.area() != file.size()) {
        fail("is cut off or is no SRTM tile: {} bytes are not a square of 16-bit heights, such as 1201 or 3601 a side",
             with_commas(file.size()));
    }
    check_triangle_count(2 * Size{side - 1, side - 1}.area());
    std::vector<float> heights(grid.area());
    for (std::size_t i = 0; i < heights.size(); ++i) {
        const auto metres =
            static_cast<std::int16_t>(std::to_integer<int>(file[2 * i]) << 8 | std::to_integer<int>(file[2 * i + 1]));
        heights[i] = metres == no_data ? NAN : static_cast<float>(metres);
    }

    const std::string tile = lower(name);
    const std::optional<double> degrees =
        tile.find_first_of("ns") == 0 ? parse_number(tile.substr(1, 2)) : std::nullopt;
    const double latitude = degrees ? std::min(std::abs(*degrees + (tile[0] == 'n' ? 0.5 : -0.5)), 89.5) : 0;
    const double cell = metres_per_degree / (side - 1);
    return mesh_from_heights(grid, heights, {cell * std::cos(glm::radians(latitude)), cell});
}

} // namespace framelab
