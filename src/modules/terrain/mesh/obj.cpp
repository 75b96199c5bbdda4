#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "modules/terrain/mesh/mesh_formats.hpp"

#include <array>
#include <charconv>

namespace framelab::terrain {
namespace {

glm::dvec3 parse_obj_vertex(std::string_view values, std::size_t line) {
    std::array<double, 5> numbers{};
    std::size_t count = 0;
    for (std::optional<double> number; count < numbers.size() && !trim(values).empty() &&
                                       !trim(values).starts_with('#') &&
                                       (number = parse_coordinate(take_word(values)));) {
        numbers.at(count++) = *number;
    }
    if (count < 3) {
        fail("line {}: a vertex needs three numbers", line);
    }
    // A fourth alone is a weight; with more, they are a colour.
    return glm::dvec3(numbers[0], numbers[1], numbers[2]) / (count == 4 ? numbers[3] : 1);
}

/// "7", "7/2/1" or "7//1", counted from 1; or "-1" for the latest vertex.
std::int64_t parse_obj_corner(std::string_view word, std::size_t vertices, std::size_t line) {
    const std::string_view digits = word.substr(0, word.find('/')).substr(word.starts_with('+') ? 1 : 0);
    std::int32_t index = 0;
    if (std::from_chars(digits.data(), digits.data() + digits.size(), index).ptr != digits.data() + digits.size() ||
        index == 0) {
        fail("line {}: '{}' is no vertex's number, which counts from 1", line, word.substr(0, 20));
    }
    return index < 0 ? static_cast<std::int64_t>(vertices) + index : index - 1;
}

} // namespace

Polygons read_obj(std::string_view file) {
    Polygons polygons;
    std::string joined;
    std::vector<std::int64_t> corners;
    for (std::size_t line = 1; !file.empty(); ++line) {
        joined += trim(take_line(file));
        if (joined.ends_with('\\') && !joined.starts_with('#') && !file.empty()) {
            joined.back() = ' ';
            continue;
        }
        // Files that were joined may have a byte-order mark on any line.
        std::string_view rest = without_byte_order_mark(joined);
        if (const std::string keyword = lower(take_word(rest)); keyword == "v") {
            polygons.vertices.push_back(parse_obj_vertex(rest, line));
        } else if (keyword == "f") {
            corners.clear();
            rest = rest.substr(0, rest.find('#'));
            for (std::string_view word; !(word = take_word(rest)).empty();) {
                corners.push_back(parse_obj_corner(word, polygons.vertices.size(), line));
            }
            polygons.add_face(corners);
        } else if (keyword == "surf") {
            fail("line {}: has a free-form surface, which is not read; export it as polygons", line);
        }
        joined.clear();
    }
    return polygons;
}

} // namespace framelab::terrain
