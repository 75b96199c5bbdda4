#pragma once

#include "engine/ui/page.hpp"

#include <functional>
#include <string>
#include <vector>

namespace framelab {

/// A dialog that picks a file, so that whatever can be dropped on the window can be opened from the panel too.
class FileBrowser {
public:
    void ask(FileQuestion question, std::function<void(const Path&)> then);
    void draw();
    /// Whether it has been asked for, and not drawn yet.
    [[nodiscard]] bool is_opening() const { return opening_; }

private:
    void enter(const Path& folder);
    /// Enters a folder, or picks a file and closes.
    void choose(Path path);

    FileQuestion question_;
    Path to_replace_; ///< which the user has been warned about
    std::function<void(const Path&)> then_;
    Path folder_;
    std::vector<std::string> entries_; ///< folders first, and ending in a slash
    std::string typed_;
    bool opening_ = false;
    bool was_entered_ = false; ///< Enter leaves the field, which must take the keyboard back
};

} // namespace framelab
