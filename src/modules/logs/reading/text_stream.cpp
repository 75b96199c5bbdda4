#include "modules/logs/reading/text_stream.hpp"

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"

#include <utf8.h>

#include <algorithm>
#include <iterator>

namespace framelab::logs {

TextStream::TextStream(ByteSource source) : source_(std::move(source)) {
    read_more();
    const bool little = bytes_.starts_with("\xff\xfe") || (bytes_.size() > 1 && bytes_[0] != 0 && bytes_[1] == 0);
    const bool big = bytes_.starts_with("\xfe\xff") || (bytes_.size() > 1 && bytes_[0] == 0 && bytes_[1] != 0);
    if (little || big) {
        utf16_order_ = little ? std::endian::little : std::endian::big;
    }
}

void TextStream::read_more() {
    const std::size_t kept = bytes_.size();
    bytes_.resize(kept + (1 << 16));
    bytes_.resize(kept + source_(std::as_writable_bytes(std::span(bytes_).subspan(kept))));
}

std::string_view TextStream::ahead() {
    return sgetc() == traits_type::eof() ? std::string_view() : std::string_view(gptr(), egptr());
}

bool TextStream::next_line(std::string& line) {
    line.clear();
    if (ahead().empty()) {
        return false;
    }
    ++lines_;
    while (!ahead().empty() && *gptr() != '\n' && *gptr() != '\r') {
        char* const end = std::find_if(gptr(), egptr(), [](char c) { return c == '\n' || c == '\r'; });
        line.append(gptr(), end);
        setg(eback(), end, egptr());
        if (line.size() > max_log_line) {
            fail("line {} is longer than {} bytes, so this is no frame log", lines_, max_log_line);
        }
    }
    if (sbumpc() == '\r' && sgetc() == '\n') {
        sbumpc();
    }
    // Files that were joined have one at each seam.
    while (line.starts_with(byte_order_mark)) {
        line.erase(0, byte_order_mark.size());
    }
    return true;
}

TextStream::int_type TextStream::underflow() {
    read_more();
    if (utf16_order_) {
        const std::size_t high = utf16_order_ == std::endian::little ? 1 : 0;
        std::u16string units;
        for (std::size_t at = 0; at + 1 < bytes_.size(); at += 2) {
            units += static_cast<char16_t>(static_cast<unsigned char>(bytes_[at + high]) << 8 |
                                           static_cast<unsigned char>(bytes_[at + 1 - high]));
        }
        // The first half of a surrogate pair waits for its second.
        units.resize(units.size() - (!units.empty() && (units.back() & 0xfc00) == 0xd800 ? 1 : 0));
        text_.clear();
        try {
            utf8::utf16to8(units.begin(), units.end(), std::back_inserter(text_));
        } catch (const utf8::exception&) {
            fail("begins as UTF-16 text, but does not go on as that");
        }
        bytes_.erase(0, 2 * units.size());
    } else {
        text_ = std::exchange(bytes_, {});
    }
    setg(text_.data(), text_.data(), text_.data() + text_.size());
    return text_.empty() ? traits_type::eof() : traits_type::to_int_type(text_[0]);
}

} // namespace framelab::logs
