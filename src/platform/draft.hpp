#pragma once

#include "platform/input_file.hpp"

namespace framelab {

/// A hidden file or folder in which something is made, beside where it will go. It is deleted unless it is renamed.
///
/// Its maker holds a lock on it. So one that a killed run left behind can be told, and the next draft for that target
/// removes it.
class Draft {
public:
    enum class Kind { file, folder };
    /// Its name is `.TARGET.NUMBER` and this.
    static constexpr std::string_view suffix = ".framelab-draft";

    /// Errors give the cause alone.
    Draft(const Path& target, Kind kind);
    Draft(Draft&& other) noexcept : path_(std::exchange(other.path_, {})), lock_(std::move(other.lock_)) {}
    Draft& operator=(Draft&&) = delete;
    ~Draft();

    [[nodiscard]] const Path& path() const { return path_; }
    /// False on a failure, with the cause in errno.
    [[nodiscard]] bool rename_to(const Path& target);

    /// Deletes a draft unless its maker still runs, and says whether it is gone.
    static bool remove_if_abandoned(const Path& path);
    /// For a process that is about to end without unwinding.
    static void remove_all_of_this_process();

private:
    Path path_;
    Descriptor lock_;
};

/// A new folder among the system's temporary files.
[[nodiscard]] Draft scratch_folder();

} // namespace framelab
