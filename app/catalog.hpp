#pragma once

#include "engine/module.hpp"

// What this build is made of. CMake writes the first two functions, from the folders that it builds.

namespace framelab {

/// The demo, and then the modules.
[[nodiscard]] const std::vector<Module>& all_modules();
/// The names of those that a whole build has, and this one lacks.
[[nodiscard]] std::string_view modules_left_out();

[[nodiscard]] const Catalog& app_catalog();
/// All that can be dropped on the window, as in "a picture, a lecture or a mesh".
[[nodiscard]] std::string file_type_names();

} // namespace framelab
