#pragma once

#include "engine/platform/input_file.hpp"

namespace framelab {

/// A hidden file or folder in which something is made, beside where it will go. It is deleted unless it is renamed.
///
/// Its maker holds a lock on it. So one that a killed run left behind can be told, and the next temporary file for that
/// target removes it.
class TempFile {
public:
    enum class Kind { file, folder };
    /// Its name is `.TARGET.NUMBER` and this.
    static constexpr std::string_view suffix = ".framelab-draft";

    /// Errors give the cause alone.
    TempFile(const Path& target, Kind kind);
    TempFile(TempFile&& other) noexcept : path_(std::exchange(other.path_, {})), lock_(std::move(other.lock_)) {}
    TempFile& operator=(TempFile&&) = delete;
    ~TempFile();

    [[nodiscard]] const Path& path() const { return path_; }
    /// False on a failure, with the cause in errno.
    [[nodiscard]] bool rename_to(const Path& target);

    /// Deletes a temporary file unless its maker still runs, and says whether it is gone.
    static bool remove_if_abandoned(const Path& path);
    /// Removes every temporary file, for a process that is about to end without unwinding.
    static void remove_all_of_this_process();

private:
    Path path_;
    Descriptor lock_;
};

/// A new folder among the system's temporary files.
[[nodiscard]] TempFile scratch_folder();

} // namespace framelab
