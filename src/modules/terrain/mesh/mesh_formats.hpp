#pragma once

#include "modules/terrain/mesh/polygons.hpp"

#include <optional>
#include <string_view>

// The three formats that scanners and scripts write, often loosely. Assimp 5.2 misreads or crashes on valid files of
// each, and tinyobjloader misreads decimal commas and continued lines. Errors give the cause alone.

namespace framelab::terrain {

[[nodiscard]] Polygons read_obj(std::string_view file);
[[nodiscard]] Polygons read_ply(std::string_view file);
[[nodiscard]] Polygons read_stl(std::string_view file);

// What the readers of their text share.

/// Removes the first line from `text` and gives it, whichever way it ends.
std::string_view take_line(std::string_view& text);
/// The same for a word, across lines. It is empty at the end.
std::string_view take_word(std::string_view& text);
/// A number as exporters write it. Any spelling of NaN or infinity, such as MSVC's 1.#QNAN0, gives NaN.
[[nodiscard]] std::optional<double> parse_coordinate(std::string_view word);

} // namespace framelab::terrain
