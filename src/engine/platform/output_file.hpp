#pragma once

#include "engine/platform/temp_file.hpp"

#include <optional>
#include <string>
#include <string_view>

namespace framelab {

/// A file that appears whole or not at all: it is written beside its target and renamed by `commit`.
/// A link is followed, and a pipe or a device is written directly. Make it before the work, to fail early.
class OutputFile {
public:
    explicit OutputFile(Path path);

    void write(Bytes bytes);
    void write(std::string_view text) { write(bytes_of(text)); }
    void commit();
    /// Where the bytes go until `commit`, for another program to write them.
    [[nodiscard]] const Path& temp_path() const { return temp_ ? temp_->path() : path_; }

private:
    void flush();
    [[noreturn]] void refuse() const;

    Path path_;
    Path target_;
    std::optional<TempFile> temp_;
    Descriptor file_;
    std::vector<std::byte> buffer_;
};

} // namespace framelab
