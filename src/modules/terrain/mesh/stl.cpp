#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "modules/terrain/mesh/mesh_formats.hpp"

#include <array>
#include <cstring>

namespace framelab::terrain {
namespace {

Polygons read_text_stl(std::string_view file) {
    Polygons polygons;
    std::vector<std::int64_t> corners;
    bool has_ended = false;
    for (std::string keyword; !(keyword = lower(take_word(file))).empty();) {
        if (keyword == "vertex") {
            corners.push_back(std::ssize(polygons.vertices));
            glm::dvec3& vertex = polygons.vertices.emplace_back();
            for (int axis = 0; axis < 3; ++axis) {
                const std::optional<double> number = parse_coordinate(take_word(file));
                if (!number) {
                    fail("is cut off or damaged: vertex {} needs three numbers", with_commas(polygons.vertices.size()));
                }
                vertex[axis] = *number;
            }
        } else if (keyword == "endloop" || keyword == "endfacet") {
            polygons.add_face(corners);
            corners.clear();
        } else if (keyword == "solid" || keyword == "endsolid") {
            has_ended = keyword == "endsolid";
            // Its name may hold any word.
            if (std::string_view after = file; lower(take_line(after)).find("endfacet") == std::string::npos) {
                file = after;
            }
        }
    }
    if (!has_ended) {
        fail("is cut off: it has no 'endsolid'");
    }
    return polygons;
}

} // namespace

Polygons read_stl(std::string_view file) {
    constexpr std::size_t header = 84;
    constexpr std::size_t facet = 50;
    std::uint32_t count = 0;
    if (file.size() >= header) {
        std::memcpy(&count, &file[header - sizeof count], sizeof count);
    }
    const std::uint64_t promised = header + std::uint64_t{facet} * count;
    // A binary file's header may begin with "solid" too.
    if (const std::string_view text = without_byte_order_mark(file);
        file.size() != promised && lower(trim(text).substr(0, 5)) == "solid" &&
        text.substr(0, 512).find('\0') == std::string_view::npos) {
        return read_text_stl(text);
    }
    if (file.size() < promised) {
        fail("is cut off: it promises {} triangles in {} bytes", with_commas(count), with_commas(file.size()));
    }
    if (file.size() >= promised + facet && file.find_first_not_of('\0', promised) != std::string_view::npos) {
        fail("is damaged: it promises {} triangles, and holds more", with_commas(count));
    }
    Polygons polygons;
    for (std::int64_t i = 0; i < count; ++i) {
        std::array<glm::vec3, 4> normal_and_corners{};
        std::memcpy(normal_and_corners.data(), &file[header + facet * i], sizeof normal_and_corners);
        polygons.vertices.insert(polygons.vertices.end(), normal_and_corners.begin() + 1, normal_and_corners.end());
        polygons.add_face(std::array{3 * i, 3 * i + 1, 3 * i + 2});
    }
    return polygons;
}

} // namespace framelab::terrain
