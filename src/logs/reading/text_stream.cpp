#include "logs/reading/text_stream.hpp"

#include "core/error.hpp"

#include <iconv.h>

#include <cerrno>

namespace framelab {

TextStream::TextStream(ByteSource source) : source_(std::move(source)) {
    read_more();
    const bool little = bytes_.starts_with("\xff\xfe") || (bytes_.size() > 1 && bytes_[0] != 0 && bytes_[1] == 0);
    const bool big = bytes_.starts_with("\xfe\xff") || (bytes_.size() > 1 && bytes_[0] == 0 && bytes_[1] != 0);
    if (little || big) {
        converter_.reset(iconv_open("UTF-8", little ? "UTF-16LE" : "UTF-16BE"), iconv_close);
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

TextStream::int_type TextStream::underflow() {
    read_more();
    if (converter_) {
        text_.resize(2 * bytes_.size());
        char* from = bytes_.data();
        char* to = text_.data();
        std::size_t left = bytes_.size();
        std::size_t room = text_.size();
        if (iconv(converter_.get(), &from, &left, &to, &room) != 0 && errno == EILSEQ) {
            fail("begins as UTF-16 text, but does not go on as that");
        }
        text_.resize(text_.size() - room);
        bytes_.erase(0, bytes_.size() - left);
    } else {
        text_ = std::exchange(bytes_, {});
    }
    setg(text_.data(), text_.data(), text_.data() + text_.size());
    return text_.empty() ? traits_type::eof() : traits_type::to_int_type(text_[0]);
}

} // namespace framelab
