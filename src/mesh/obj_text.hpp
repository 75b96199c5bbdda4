#pragma once

#include <string>
#include <string_view>

namespace framelab {

/// An OBJ file in the plain form that Assimp reads correctly. Assimp drops a vertex in silence if its line is
/// indented, has an unusual number of values, or has one that starts with a point, and faces then take the wrong ones.
[[nodiscard]] std::string plain_obj(std::string_view text);

} // namespace framelab
