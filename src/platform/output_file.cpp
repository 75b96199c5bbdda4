#include "platform/output_file.hpp"

#include "core/error.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>

namespace framelab {
namespace {

constexpr std::size_t write_buffer_bytes = 1 << 16;

/// Follows links, to a file that may not exist yet.
Path final_target(Path path) {
    std::error_code ignored;
    for (int hops = 0; hops < 40 && is_symlink(path, ignored); ++hops) {
        path = path.parent_path() / read_symlink(path, ignored);
    }
    return path;
}

/// /dev/stdout is a link to whatever the shell opened, which must be written to and not replaced.
bool names_a_descriptor(const Path& path) {
    const std::string& name = path.native();
    return name.starts_with("/dev/std") || name.starts_with("/dev/fd/") || name.starts_with("/proc/");
}

} // namespace

OutputFile::OutputFile(Path path) : path_(std::move(path)) {
    if (path_.empty()) {
        fail("the name of the file to write is empty");
    }
    struct stat existing {};
    const bool exists = ::stat(path_.c_str(), &existing) == 0;
    if (exists && (!S_ISREG(existing.st_mode) || names_a_descriptor(path_))) {
        file_ = Descriptor(::open(path_.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC));
    } else if (exists ? access(path_.c_str(), W_OK) == 0 : errno == ENOENT) {
        target_ = final_target(path_);
        about(path_.string(), [&] { temp_.emplace(target_, TempFile::Kind::file); });
        file_ = Descriptor(::open(temp_path().c_str(), O_WRONLY | O_CLOEXEC));
        if (exists && file_.is_open()) {
            fchmod(file_.get(), existing.st_mode & 0777);
        }
    }
    if (!file_.is_open()) {
        refuse();
    }
}

void OutputFile::write(Bytes bytes) {
    if (buffer_.size() + bytes.size() > write_buffer_bytes) {
        flush();
    }
    if (bytes.size() <= write_buffer_bytes) {
        buffer_.insert(buffer_.end(), bytes.begin(), bytes.end());
    } else if (!file_.write(bytes)) {
        refuse();
    }
}

void OutputFile::commit() {
    flush();
    if (!file_.close() || (temp_ && !temp_->rename_to(target_))) {
        refuse();
    }
}

void OutputFile::flush() {
    if (!file_.write(buffer_)) {
        refuse();
    }
    buffer_.clear();
}

void OutputFile::refuse() const {
    fail("{}: cannot be written: {}", path_.string(), errno == ENOENT ? "its folder does not exist" : system_cause());
}

} // namespace framelab
