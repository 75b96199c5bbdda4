#pragma once

#include "engine/platform/input_file.hpp"

#include <functional>
#include <string>
#include <vector>

namespace framelab {

/// A dialog that picks a file, so that whatever can be dropped on the window can be opened from the panel too.
class FileBrowser {
public:
    struct Question {
        std::string title{};
        std::vector<std::string> extensions{}; ///< with none, it lists every file
        bool saves = false; ///< so a name gains the first extension, and replacing a file must be confirmed
        Path folder{};      ///< to start in; by default, the last one
    };

    void ask(Question question, std::function<void(const Path&)> then);
    void draw();

private:
    void enter(const Path& folder);
    /// Enters a folder, or picks a file and closes.
    void choose(Path path);

    Question question_;
    Path to_replace_; ///< which the user has been warned about
    std::function<void(const Path&)> then_;
    Path folder_;
    std::vector<std::string> entries_; ///< folders first, and ending in a slash
    std::string typed_;
    bool opening_ = false;
    bool was_entered_ = false; ///< Enter leaves the field, which must take the keyboard back
};

} // namespace framelab
