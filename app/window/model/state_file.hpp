#pragma once

#include "run/saved_run.hpp"
#include "window/model/notebook.hpp"

#include <set>

// What the window keeps from one start to the next. docs/formats.md describes the file.

namespace framelab {

struct StoredWindow {
    std::optional<SavedRun> last_run{};
    std::set<std::string> unchosen{}; ///< the settings in it that came from the screen, and not from the user
    Notebook notebook{};
};

/// Nothing where there is no file. One that cannot be read is renamed, so that it is not written over, and then
/// refused.
[[nodiscard]] StoredWindow read_state_file(const Path& path);
void write_state_file(const Path& path, const SavedRun& last_run, const std::set<std::string>& unchosen,
                      Notebook& notebook);

} // namespace framelab
