#include "mesh/obj_text.hpp"

#include "core/error.hpp"
#include "core/text.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace framelab {
namespace {

std::string_view take_word(std::string_view& rest) {
    const auto is_blank = [](char c) { return c == ' ' || c == '\t'; };
    const char* const last = rest.data() + rest.size();
    const char* start = std::find_if_not(rest.data(), last, is_blank);
    const char* end = std::find_if(start, last, is_blank);
    rest = {end, last};
    return {start, end};
}

/// NaN for any way to write one or an infinity, such as MSVC's 1.#QNAN0.
std::optional<double> coordinate(std::string_view word) {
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

void append_vertex(std::string& plain, std::string_view values, std::size_t line) {
    std::array<double, 5> numbers{};
    std::size_t count = 0;
    for (std::string_view word = take_word(values); !word.empty() && word[0] != '#' && count < numbers.size();
         word = take_word(values)) {
        const std::optional<double> number = coordinate(word);
        if (!number) {
            break;
        }
        numbers.at(count++) = *number;
    }
    if (count < 3) {
        fail("line {}: a vertex needs three numbers", line);
    }
    // A fourth alone is a weight; with more, they are a colour.
    const double weight = count == 4 ? numbers[3] : 1;
    fmt::format_to(std::back_inserter(plain), "v {} {} {}\n", static_cast<float>(numbers[0] / weight),
                   static_cast<float>(numbers[1] / weight), static_cast<float>(numbers[2] / weight));
}

} // namespace

std::string plain_obj(std::string_view text) {
    std::string plain;
    plain.reserve(text.size());
    std::string joined;
    for (std::size_t line = 1; !text.empty(); ++line) {
        const std::string_view whole(
            text.begin(), std::find_if(text.begin(), text.end(), [](char c) { return c == '\n' || c == '\r'; }));
        text.remove_prefix(
            std::min(whole.size() + (text.substr(whole.size()).starts_with("\r\n") ? 2 : 1), text.size()));
        joined += trim(whole);
        if (joined.ends_with('\\') && !joined.starts_with('#')) {
            joined.back() = ' ';
            continue;
        }
        std::string_view rest = joined;
        if (const std::string_view kind = take_word(rest); kind == "v") {
            append_vertex(plain, rest, line);
        } else if (kind == "vt" || kind == "vn") {
            // Not used, but faces count them.
            plain.append(kind).append(" 0 1 0\n");
        } else {
            plain.append(joined) += '\n';
        }
        joined.clear();
    }
    return plain;
}

} // namespace framelab
