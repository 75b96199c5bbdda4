// Reading a whole file, and hashing its content.
#pragma once

#include "engine/platform/descriptor.hpp"

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string_view>
#include <vector>

struct XXH3_state_s;

namespace framelab {

using Path = std::filesystem::path;

// Errors here give the cause alone: callers name the file, through `with_context`.

/// Every reader starts here, so the file is noted as an input, which no output may replace.
[[nodiscard]] Descriptor open_for_reading(const Path& path);

/// A whole file, copied into memory. A mapping would be quicker, but it changes or vanishes when the file does.
class InputFile {
public:
    explicit InputFile(const Path& path);
    /// Refuses a file that is too large for that, without reading it.
    static void check_size(const Path& path);

    [[nodiscard]] Bytes bytes() const { return bytes_; }
    [[nodiscard]] std::string_view text() const {
        return {reinterpret_cast<const char*>(bytes_.data()), bytes_.size()};
    }

private:
    std::shared_ptr<const void> storage_;
    Bytes bytes_;
};

[[nodiscard]] inline Bytes bytes_of(std::string_view text) {
    return std::as_bytes(std::span(text));
}
/// XXH3, 64 bits.
[[nodiscard]] std::uint64_t hash_of(Bytes bytes);
/// The same hash, of bytes that come in parts.
class Hasher {
public:
    Hasher();
    void add(Bytes bytes);
    [[nodiscard]] std::uint64_t result() const;

private:
    std::shared_ptr<XXH3_state_s> state_;
};

/// The hash of a file's content, as 16 hexadecimal digits.
[[nodiscard]] std::string hash_of_file(const Path& path);
/// ".png" for "A.PNG".
[[nodiscard]] std::string extension_of(const Path& path);

} // namespace framelab
