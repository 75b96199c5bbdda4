#pragma once

#include <bit>
#include <functional>
#include <optional>
#include <span>
#include <streambuf>
#include <string>

namespace framelab::logs {

constexpr std::size_t max_log_line = std::size_t{1} << 20;

/// Fills a buffer with the next bytes of something, short only at its end, and gives how many.
using ByteSource = std::function<std::size_t(std::span<std::byte>)>;

/// A log's text as UTF-8. Windows tools also save UTF-16, which shows in the first two bytes.
class TextStream final : public std::streambuf {
public:
    explicit TextStream(ByteSource source);

    /// What has been read and not yet taken; empty only at the end.
    [[nodiscard]] std::string_view ahead();
    /// Takes a line, whatever its ending. False at the end.
    [[nodiscard]] bool next_line(std::string& line);

private:
    int_type underflow() override;
    void read_more();

    ByteSource source_;
    std::optional<std::endian> utf16_order_; ///< none for UTF-8
    std::string bytes_;
    std::string text_;
    std::size_t lines_ = 0;
};

} // namespace framelab::logs
