#include "engine/platform/system_files.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstdlib>

namespace framelab {
namespace {

/// False if another process has the lock, or took the name away meanwhile. A file system may have no locks at all.
bool take_lock(const Descriptor& file, const Path& path, bool locks_needed) {
    struct stat opened {};
    struct stat named {};
    return file.is_open() && (flock(file.get(), LOCK_EX | LOCK_NB) == 0 || (!locks_needed && errno != EWOULDBLOCK)) &&
           fstat(file.get(), &opened) == 0 && lstat(path.c_str(), &named) == 0 && opened.st_ino == named.st_ino;
}

Descriptor open_existing(const Path& path) {
    return Descriptor(::open(path.c_str(), O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC));
}

/// Also what a game has made read-only. Links are not followed.
bool remove_tree(const Path& path) {
    std::error_code cause;
    if (is_directory(symlink_status(path, cause))) {
        permissions(path, std::filesystem::perms::owner_all, cause);
        for (std::filesystem::directory_iterator entry(path, cause), end; entry != end; entry.increment(cause)) {
            remove_tree(entry->path());
        }
    }
    return remove(path, cause);
}

} // namespace

int Descriptor::duplicate() const {
    return fcntl(number_, F_DUPFD_CLOEXEC, 0);
}

bool Descriptor::is_readable(std::chrono::milliseconds patience) const {
    pollfd waiting{number_, POLLIN, 0};
    return poll(&waiting, 1, static_cast<int>(patience.count())) > 0;
}

Descriptor standard_input() {
    return Descriptor(fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0));
}

Descriptor open_file(const Path& path, Access access) {
    const int mode = access == Access::read ? O_RDONLY : access == Access::write ? O_WRONLY : O_WRONLY | O_APPEND;
    return Descriptor(::open(path.c_str(), mode | O_CLOEXEC));
}

bool may_write(const Path& path) {
    return access(path.c_str(), W_OK) == 0;
}

bool names_a_stream(const Path& path) {
    const std::string& name = path.native();
    return name.starts_with("/dev/std") || name.starts_with("/dev/fd/") || name.starts_with("/proc/");
}

Path folder_for_temporary_files() {
    const char* chosen = std::getenv("TMPDIR");
    return chosen != nullptr && *chosen != 0 ? chosen : "/tmp";
}

Descriptor create_locked(const Path& path, TempFile::Kind kind) {
    const bool made_folder = kind == TempFile::Kind::folder && ::mkdir(path.c_str(), 0777) == 0;
    Descriptor lock = kind == TempFile::Kind::file
                          ? Descriptor(::open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666))
                      : made_folder ? open_existing(path)
                                    : Descriptor();
    // Until it is locked, it looks abandoned to another run, which may have removed it already.
    if (lock.is_open() ? !take_lock(lock, path, false) : made_folder && errno == ENOENT) {
        lock.close();
        errno = EEXIST;
    }
    return lock;
}

bool rename_locked(Descriptor& /*lock*/, const Path& path, const Path& target) {
    return ::rename(path.c_str(), target.c_str()) == 0;
}

void remove_locked(Descriptor lock, const Path& path) {
    remove_tree(path);
    lock.close();
}

bool remove_unless_locked(const Path& path) {
    const Descriptor file = open_existing(path);
    return take_lock(file, path, true) && remove_tree(path);
}

} // namespace framelab
