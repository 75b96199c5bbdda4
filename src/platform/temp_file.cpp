#include "platform/temp_file.hpp"

#include "core/error.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>

#include <mutex>
#include <set>

namespace framelab {
namespace {

constexpr int most_temp_files = 1000;
/// Runs to one output seldom overlap, so those that were killed have left their temporary files among the first few.
constexpr int temp_files_swept = 4;

std::mutex live_temp_files_mutex;
std::set<Path> live_temp_files;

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

} // namespace

TempFile::TempFile(const Path& target, Kind kind) {
    const auto name_of = [&](int number) {
        return target.parent_path() / fmt::format(".{}.{}{}", target.filename().string().substr(0, 64), number, suffix);
    };
    for (int number = 1; number < temp_files_swept; ++number) {
        remove_if_abandoned(name_of(number));
    }
    for (int number = 0; number < most_temp_files; ++number) {
        path_ = name_of(number);
        remove_if_abandoned(path_);
        const bool made_folder = kind != Kind::file && ::mkdir(path_.c_str(), 0777) == 0;
        if (kind == Kind::file) {
            lock_ = Descriptor(::open(path_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
        } else {
            lock_ = made_folder ? open_existing(path_) : Descriptor();
        }
        // Until it is locked, a new folder looks abandoned to another run, which may have removed it already.
        if (!lock_.is_open() && errno != EEXIST && !(made_folder && errno == ENOENT)) {
            fail("cannot be written: {}", errno == ENOENT ? "its folder does not exist" : system_cause());
        }
        if (take_lock(lock_, path_, false)) {
            const std::lock_guard guard(live_temp_files_mutex);
            live_temp_files.insert(path_);
            return;
        }
    }
    fail("cannot be written: {} other runs are writing it", most_temp_files);
}

TempFile::~TempFile() {
    const std::lock_guard guard(live_temp_files_mutex);
    if (std::error_code ignored; live_temp_files.erase(path_) > 0) {
        remove_all(path_, ignored);
    }
}

bool TempFile::rename_to(const Path& target) {
    const std::lock_guard guard(live_temp_files_mutex);
    if (::rename(path_.c_str(), target.c_str()) != 0) {
        return false;
    }
    live_temp_files.erase(std::exchange(path_, {}));
    return true;
}

bool TempFile::remove_if_abandoned(const Path& path) {
    std::error_code cause;
    const Descriptor file = open_existing(path);
    return take_lock(file, path, true) && remove_all(path, cause) > 0 && !cause;
}

void TempFile::remove_all_of_this_process() {
    live_temp_files_mutex.lock(); // For good, so that no other thread makes one more.
    for (std::error_code ignored; const Path& path : live_temp_files) {
        remove_all(path, ignored);
    }
}

TempFile scratch_folder() {
    const char* chosen = std::getenv("TMPDIR");
    const Path folder = chosen != nullptr && *chosen != 0 ? chosen : "/tmp";
    if (std::error_code ignored; !is_directory(folder, ignored)) {
        fail("the folder for temporary files, {}, does not exist; set TMPDIR to one that does", folder.string());
    }
    return about(fmt::format("the folder for temporary files (TMPDIR), {}", folder.string()),
                 [&] { return TempFile(folder / "framelab", TempFile::Kind::folder); });
}

} // namespace framelab
