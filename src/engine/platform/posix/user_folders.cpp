#include "engine/platform/user_folders.hpp"

#include <cstdlib>

namespace framelab {
namespace {

std::filesystem::path xdg_folder(const char* variable, const char* under_home) {
    if (const char* chosen = std::getenv(variable); chosen != nullptr && *chosen == '/') {
        return std::filesystem::path(chosen) / "framelab";
    }
    const char* home = std::getenv("HOME");
    return home == nullptr ? "" : std::filesystem::path(home) / under_home / "framelab";
}

} // namespace

std::filesystem::path user_cache_folder() {
    return xdg_folder("XDG_CACHE_HOME", ".cache");
}

std::filesystem::path user_state_folder() {
    return xdg_folder("XDG_STATE_HOME", ".local/state");
}

} // namespace framelab
