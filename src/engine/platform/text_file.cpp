#include "engine/platform/text_file.hpp"

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "engine/platform/output_file.hpp"

#include <algorithm>

namespace framelab {

std::string as_plain_text(std::string_view saved) {
    std::string text(without_byte_order_mark(saved));
    replace_all(text, "\r\r\n", "\n"); // CRLF that was converted twice.
    replace_all(text, "\r\n", "\n");
    std::replace(text.begin(), text.end(), '\r', '\n');
    return text;
}

void write_text(const Path& path, std::string_view text) {
    std::error_code missing;
    const std::string old = is_regular_file(path, missing) ? std::string(InputFile(path).text()) : "";
    const std::size_t end = old.find_first_of("\r\n");
    const bool is_crlf = end != std::string::npos && old.compare(end, 2, "\r\n") == 0;
    OutputFile file(path);
    file.write(old.starts_with(byte_order_mark) ? byte_order_mark : "");
    file.write(join(split(text, '\n'), end == std::string::npos ? "\n" : old.substr(end, is_crlf ? 2 : 1)));
    file.commit();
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
