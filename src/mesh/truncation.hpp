#pragma once

#include <string_view>

namespace framelab {

/// The file without any padding after its end. Refuses a PLY, STL, OFF or GLB file that holds less than it promises. On
/// such a file Assimp 5.2 may spin or report success.
[[nodiscard]] std::string_view promised_part(std::string_view file, std::string_view extension);

} // namespace framelab
