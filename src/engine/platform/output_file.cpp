#include "engine/platform/output_file.hpp"

#include "engine/core/error.hpp"
#include "engine/platform/system_files.hpp"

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

} // namespace

OutputFile::OutputFile(Path path) : path_(std::move(path)) {
    if (path_.empty()) {
        fail("the name of the file to write is empty");
    }
    std::error_code cause;
    const std::filesystem::file_status existing = status(path_, cause);
    errno = cause.default_error_condition().value();
    if (names_a_stream(path_) || (exists(existing) && !is_regular_file(existing))) {
        file_ = open_file(path_, Access::append);
    } else if (exists(existing) ? may_write(path_) : existing.type() == std::filesystem::file_type::not_found) {
        target_ = final_target(path_);
        with_context(path_.string(), [&] { temp_.emplace(target_, TempFile::Kind::file); });
        file_ = open_file(temp_path(), Access::write);
        if (exists(existing) && file_.is_open()) {
            permissions(temp_path(), existing.permissions() & std::filesystem::perms::all, cause);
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
