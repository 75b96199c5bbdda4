#include "engine/platform/temp_file.hpp"

#include "engine/core/error.hpp"
#include "engine/platform/system_files.hpp"

#include <map>
#include <mutex>

namespace framelab {
namespace {

constexpr int most_temp_files = 1000;
/// Runs to one output seldom overlap, so those that were killed have left their temporary files among the first few.
constexpr int temp_files_swept = 4;

std::mutex live_temp_files_mutex;
std::map<Path, int> live_temp_files; ///< with their locks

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
        lock_ = create_locked(path_, kind);
        if (lock_.is_open()) {
            const std::lock_guard guard(live_temp_files_mutex);
            live_temp_files[path_] = lock_.get();
            return;
        }
        if (errno != EEXIST) {
            fail("cannot be written: {}", errno == ENOENT ? "its folder does not exist" : system_cause());
        }
    }
    fail("cannot be written: {} other runs are writing it", most_temp_files);
}

TempFile::~TempFile() {
    const std::lock_guard guard(live_temp_files_mutex);
    if (live_temp_files.erase(path_) > 0) {
        remove_locked(std::move(lock_), path_);
    }
}

bool TempFile::rename_to(const Path& target) {
    const std::lock_guard guard(live_temp_files_mutex);
    if (!rename_locked(lock_, path_, target)) {
        return false;
    }
    live_temp_files.erase(std::exchange(path_, {}));
    return true;
}

bool TempFile::remove_if_abandoned(const Path& path) {
    return remove_unless_locked(path);
}

void TempFile::remove_all_of_this_process() {
    live_temp_files_mutex.lock(); // For good, so that no other thread makes one more.
    for (const auto& [path, lock] : live_temp_files) {
        remove_locked(Descriptor(lock), path);
    }
}

TempFile scratch_folder() {
    const Path folder = folder_for_temporary_files();
    if (std::error_code ignored; !is_directory(folder, ignored)) {
        fail("the folder for temporary files, {}, does not exist; set TMPDIR to one that does", folder.string());
    }
    return with_context(fmt::format("the folder for temporary files (TMPDIR), {}", folder.string()),
                        [&] { return TempFile(folder / "framelab", TempFile::Kind::folder); });
}

} // namespace framelab
