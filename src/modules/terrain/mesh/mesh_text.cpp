#include "engine/core/text.hpp"
#include "modules/terrain/mesh/mesh_formats.hpp"

#include <algorithm>

namespace framelab::terrain {

std::string_view take_line(std::string_view& text) {
    const std::string_view line(text.begin(),
                                std::find_if(text.begin(), text.end(), [](char c) { return c == '\n' || c == '\r'; }));
    text.remove_prefix(line.size());
    text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(text.size(), 1));
    return line;
}

std::string_view take_word(std::string_view& text) {
    const auto is_blank = [](unsigned char c) { return c <= ' '; };
    const auto* start = std::find_if_not(text.data(), text.data() + text.size(), is_blank);
    const auto* end = std::find_if(start, text.data() + text.size(), is_blank);
    text.remove_prefix(end - text.data());
    return {start, end};
}

std::optional<double> parse_coordinate(std::string_view word) {
    if (const std::optional<double> number = parse_number(word)) {
        return number;
    }
    std::string text = lower(word);
    if (text.find(".#") != std::string::npos || text.find("nan") != std::string::npos ||
        text.find("inf") != std::string::npos) {
        return NAN;
    }
    // Numbers come with a decimal comma, a comma after them, C's f, Fortran's d, or a comment up against them.
    text.erase(std::min(text.find('#'), text.find_last_not_of(",;f") + 1));
    std::replace(text.begin(), text.end(), ',', '.');
    std::replace(text.begin(), text.end(), 'd', 'e');
    return parse_number(text);
}

} // namespace framelab::terrain
