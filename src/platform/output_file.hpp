#pragma once

#include "platform/input_file.hpp"

#include <string>
#include <string_view>

namespace framelab {

/// A file that appears whole or not at all: it is written beside its target and renamed by `commit`.
/// A link is followed, and a pipe or a device is written directly. Make it before the work, to fail early.
class OutputFile {
public:
    /// A file in the making is called `.NAME.XXXXXXXX` and this.
    static constexpr std::string_view draft_suffix = ".framelab-draft";

    explicit OutputFile(Path path);
    OutputFile(const OutputFile&) = delete;
    OutputFile& operator=(const OutputFile&) = delete;
    ~OutputFile();

    void write(Bytes bytes);
    void write(std::string_view text) { write(bytes_of(text)); }
    void commit();
    /// Where the bytes go until `commit`, for another program to write them.
    [[nodiscard]] const Path& draft() const { return draft_.empty() ? path_ : draft_; }

private:
    void flush();
    [[noreturn]] void refuse() const;

    Path path_;
    Path target_;
    Path draft_;
    Descriptor file_;
    std::vector<std::byte> buffer_;
};

/// A free name beside `target` under which to make it.
[[nodiscard]] Path draft_beside(const Path& target);
/// Refuses an output that would replace one of the inputs.
void protect_inputs(const Path& output, const std::vector<Path>& inputs);

} // namespace framelab
