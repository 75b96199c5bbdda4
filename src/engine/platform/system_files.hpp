#pragma once

#include "engine/platform/temp_file.hpp"

// What the classes for files need of the system. On a failure, each of these leaves its cause in errno.

namespace framelab {

enum class Access { read, write, append };

/// The file must exist. No child process inherits it, and no byte of it is translated.
[[nodiscard]] Descriptor open_file(const Path& path, Access access);
[[nodiscard]] bool may_write(const Path& path);
/// Whether it is a name for something that a shell has opened, such as /dev/stdout, or for a device.
[[nodiscard]] bool names_a_stream(const Path& path);
[[nodiscard]] Path folder_for_temporary_files();

/// Makes a file or a folder, and gives a lock on it. Fails with EEXIST if another process has the name.
[[nodiscard]] Descriptor create_locked(const Path& path, TempFile::Kind kind);
/// Replaces any file at `target` in one step. The lock may be gone afterwards.
[[nodiscard]] bool rename_locked(Descriptor& lock, const Path& path, const Path& target);
void remove_locked(Descriptor lock, const Path& path);
[[nodiscard]] bool remove_unless_locked(const Path& path);

} // namespace framelab
