#include "platform/text_file.hpp"

#include "core/error.hpp"
#include "core/text.hpp"

#include <algorithm>

namespace framelab {

std::string as_plain_text(std::string_view saved) {
    std::string text(without_byte_order_mark(saved));
    if (text.find('\n') != std::string::npos) {
        std::erase(text, '\r');
    }
    std::replace(text.begin(), text.end(), '\r', '\n');
    return text;
}

std::string read_text(const Path& path, std::size_t most_bytes) {
    std::string text(most_bytes + 1, '\0');
    text.resize(open_for_reading(path).read(std::as_writable_bytes(std::span(text))));
    if (text.size() > most_bytes) {
        fail("is over the limit of {} bytes", most_bytes);
    }
    if (text.find('\0') != std::string::npos) {
        fail("is UTF-16, compiled or no text at all; save the source as UTF-8");
    }
    return text;
}

} // namespace framelab
