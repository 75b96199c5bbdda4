#include "timing/line_reader.hpp"

#include "core/error.hpp"
#include "core/limits.hpp"

#include <algorithm>

namespace framelab {
namespace {

constexpr std::string_view utf8_bom = "\xef\xbb\xbf";

void append_utf8(std::string& text, char32_t code) {
    if (code < 0x80) {
        text += static_cast<char>(code);
        return;
    }
    const int tail = 1 + static_cast<int>(code >= 0x800) + static_cast<int>(code >= 0x10000);
    text += static_cast<char>((0xff80U >> tail) | (code >> (6 * tail)));
    for (int i = tail - 1; i >= 0; --i) {
        text += static_cast<char>(0x80 | ((code >> (6 * i)) & 0x3f));
    }
}

} // namespace

bool LineReader::next(std::string_view& line) {
    std::size_t length = 0;
    bool ended = false;
    while (!ended) {
        if (after_return_ && position_ < text_.size()) {
            position_ += text_[position_] == '\n' ? 1 : 0;
            after_return_ = false;
        }
        const std::string_view rest = std::string_view(text_).substr(position_);
        length = std::find_if(rest.begin() + length, rest.end(), [](char c) { return c == '\n' || c == '\r'; }) -
                 rest.begin();
        ended = length < rest.size();
        if (length > limits::max_log_line) {
            fail("line {} is longer than {} bytes, so this is no frame log", line_number_ + 1, limits::max_log_line);
        }
        if (!ended && !refill()) {
            break;
        }
    }
    if (!ended && length == 0) {
        return false;
    }
    line = std::string_view(text_).substr(position_, length);
    after_return_ = ended && text_[position_ + length] == '\r';
    position_ += length + (ended ? 1 : 0);
    ++line_number_;
    // Files that were joined have a BOM at each seam.
    while (line.starts_with(utf8_bom)) {
        line.remove_prefix(utf8_bom.size());
    }
    return true;
}

bool LineReader::refill() {
    std::string chunk(1 << 16, '\0');
    chunk.resize(source_(std::as_writable_bytes(std::span(chunk))));
    if (encoding_ == Encoding::unknown) {
        encoding_ = Encoding::utf8;
        if (chunk.starts_with("\xff\xfe") || (chunk.size() >= 2 && chunk[0] != 0 && chunk[1] == 0)) {
            encoding_ = Encoding::utf16_little;
        } else if (chunk.starts_with("\xfe\xff") || (chunk.size() >= 2 && chunk[0] == 0 && chunk[1] != 0)) {
            encoding_ = Encoding::utf16_big;
        }
    }
    text_.erase(0, position_);
    position_ = 0;
    if (encoding_ == Encoding::utf8) {
        text_ += chunk;
    } else {
        append_utf16(chunk);
    }
    return !chunk.empty();
}

void LineReader::append_utf16(std::string_view bytes) {
    const std::size_t high = encoding_ == Encoding::utf16_little ? 1 : 0;
    for (std::size_t i = 0; i + 1 < bytes.size(); i += 2) {
        const char32_t unit =
            static_cast<std::uint8_t>(bytes[i + high]) * 256U + static_cast<std::uint8_t>(bytes[i + 1 - high]);
        if (unit >= 0xd800 && unit < 0xdc00) {
            high_surrogate_ = unit - 0xd800;
        } else if (unit >= 0xdc00 && unit < 0xe000) {
            append_utf8(text_, 0x10000 + (high_surrogate_ << 10) + (unit - 0xdc00));
        } else {
            append_utf8(text_, unit);
        }
    }
}

} // namespace framelab
