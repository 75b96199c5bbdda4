#include "script/code.hpp"

#include "core/limits.hpp"
#include "core/text.hpp"

#include <algorithm>

namespace framelab {

std::string with_plain_line_ends(std::string text) {
    if (text.find('\n') != std::string::npos) {
        std::erase(text, '\r');
    }
    std::replace(text.begin(), text.end(), '\r', '\n');
    return text;
}

Code read_code(const Path& path) {
    return about(path.string(), [&] {
        std::string text(limits::max_code_bytes + 1, '\0');
        text.resize(open_for_reading(path).read(std::as_writable_bytes(std::span(text))));
        if (text.size() > limits::max_code_bytes) {
            fail("is over the limit of {} bytes of code", limits::max_code_bytes);
        }
        if (text.find('\0') != std::string::npos) {
            fail("is UTF-16, compiled or no text at all; save the source as UTF-8");
        }
        text = with_plain_line_ends(std::string(without_byte_order_mark(text)));
        return Code{path.filename().string(), text.empty() ? "\n" : text};
    });
}

} // namespace framelab
