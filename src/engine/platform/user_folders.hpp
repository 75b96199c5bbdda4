#pragma once

#include <filesystem>

// framelab's own folders in the user's home. Each may not exist yet, and is empty where there is no home.

namespace framelab {

[[nodiscard]] std::filesystem::path user_cache_folder();
[[nodiscard]] std::filesystem::path user_state_folder();

} // namespace framelab
