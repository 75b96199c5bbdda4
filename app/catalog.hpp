#pragma once

#include "engine/module.hpp"

// What this build is made of. CMake writes the first three functions, from the folders that it builds.

namespace framelab {

/// The demo, and then the modules.
[[nodiscard]] const std::vector<Module>& all_modules();
/// The names of the modules that were not chosen, or were deleted.
[[nodiscard]] std::string_view modules_left_out();
/// What ends the error for an unknown command, if a module cannot be built on this system.
[[nodiscard]] std::string_view unavailable_modules();

[[nodiscard]] const Catalog& app_catalog();
/// All that can be dropped on the window, as in "a picture, a lecture or a mesh".
[[nodiscard]] std::string file_type_names();

} // namespace framelab
