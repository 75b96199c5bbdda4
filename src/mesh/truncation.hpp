#pragma once

#include <string_view>

namespace framelab {

/// Refuses a PLY, STL or GLB file that holds less than it promises. On such a file Assimp 5.2 may spin or report
/// success.
void check_not_cut_off(std::string_view file, std::string_view extension);

} // namespace framelab
