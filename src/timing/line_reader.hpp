#pragma once

#include "platform/descriptor.hpp"

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

namespace framelab {

/// Fills a buffer with the next bytes of something, short only at its end, and gives how many.
using ByteSource = std::function<std::size_t(std::span<std::byte>)>;

/// Streams lines as UTF-8, whatever their endings, from UTF-8 or from UTF-16 of either byte order, with or without a
/// BOM.
class LineReader {
public:
    explicit LineReader(ByteSource source) : source_(std::move(source)) {}

    /// False at the end. `line` lasts until the next call.
    [[nodiscard]] bool next(std::string_view& line);
    [[nodiscard]] std::uint32_t line_number() const { return line_number_; }

private:
    enum class Encoding { unknown, utf8, utf16_little, utf16_big };

    [[nodiscard]] bool refill();
    void append_utf16(std::string_view bytes);

    ByteSource source_;
    Encoding encoding_ = Encoding::unknown;
    std::string text_;
    std::size_t position_ = 0;
    char32_t high_surrogate_ = 0;
    bool after_return_ = false;
    std::uint32_t line_number_ = 0;
};

} // namespace framelab
