#pragma once

#include "platform/input_file.hpp"

#include <functional>
#include <string>
#include <vector>

namespace framelab {

/// A dialog that picks a file, so that whatever can be dropped on the window can be opened from the panel too.
class FileBrowser {
public:
    /// With no extensions, it lists every file.
    void ask(std::string title, std::vector<std::string> extensions, std::function<void(const Path&)> then);
    void draw();

private:
    void enter(const Path& folder);
    /// Enters a folder, or picks a file and closes.
    void choose(const Path& path);

    std::string title_;
    std::vector<std::string> extensions_;
    std::function<void(const Path&)> then_;
    Path folder_;
    std::vector<std::string> entries_; ///< folders first, and ending in a slash
    std::string typed_;
    bool opening_ = false;
};

} // namespace framelab
