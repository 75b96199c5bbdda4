#include "engine/core/text.hpp"

#include "engine/core/error.hpp"

#include <fast_float/fast_float.h>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace framelab {
namespace {

bool continues_character(char byte) {
    return (byte & 0xc0) == 0x80;
}

/// Such as "#ff8800", which people do not quote.
bool starts_with_colour(std::string_view text) {
    const std::string_view word = text.substr(0, text.find_first_of(" \t\n"));
    return word.size() == 7 && word.find_first_not_of("0123456789ABCDEFabcdef", 1) == std::string_view::npos;
}

std::size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : a) {
        std::size_t diagonal = row[0]++;
        for (std::size_t i = 1; i < row.size(); ++i) {
            const std::size_t replaced = diagonal + (letter == b[i - 1] ? 0 : 1);
            diagonal = row[i];
            row[i] = std::min({replaced, row[i] + 1, row[i - 1] + 1});
        }
    }
    return row.back();
}

} // namespace

std::string_view without_byte_order_mark(std::string_view text) {
    return text.substr(text.starts_with(byte_order_mark) ? byte_order_mark.size() : 0);
}

std::string_view trim(std::string_view text) {
    constexpr std::string_view blanks = " \t\r\n";
    const std::size_t first = text.find_first_not_of(blanks);
    return first == std::string_view::npos ? "" : text.substr(first, text.find_last_not_of(blanks) - first + 1);
}

std::string lower(std::string_view text) {
    std::string result(text);
    for (char& c : result) {
        c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
    }
    return result;
}

void replace_all(std::string& text, std::string_view from, std::string_view to) {
    for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at)) {
        text.replace(at, from.size(), to);
    }
}

std::vector<std::string> split(std::string_view text, char separator) {
    std::vector<std::string> parts(1);
    for (const char c : text) {
        if (c == separator) {
            parts.emplace_back();
        } else {
            parts.back() += c;
        }
    }
    return parts;
}

std::string join(const std::vector<std::string>& parts, std::string_view separator) {
    std::string result;
    for (std::size_t i = 0; i < parts.size(); ++i) {
        result.append(i == 0 ? "" : separator).append(parts[i]);
    }
    return result;
}

std::size_t next_character(std::string_view text, std::size_t at) {
    while (++at < text.size() && continues_character(text[at])) {
    }
    return std::min(at, text.size());
}

std::size_t previous_character(std::string_view text, std::size_t at) {
    while (at > 0 && continues_character(text[--at])) {
    }
    return at;
}

int columns_in(std::string_view text) {
    int columns = 0;
    for (const char c : text) {
        columns += c == '\t' ? 4 : continues_character(c) ? 0 : 1;
    }
    return columns;
}

std::optional<double> parse_number(std::string_view text) {
    text = trim(text);
    if (text.starts_with('+') && !text.starts_with("+-")) {
        text.remove_prefix(1);
    }
    double number = 0;
    const auto [end, error] = fast_float::from_chars(text.data(), text.data() + text.size(), number);
    if (error != std::errc{} || end != text.data() + text.size() || !std::isfinite(number)) {
        return std::nullopt;
    }
    return number;
}

std::string print_number(double number) {
    return fmt::format("{}", number == 0 ? 0.0 : number);
}

std::string with_commas(unsigned long long count) {
    return count < 1000 ? std::to_string(count) : fmt::format("{},{:03}", with_commas(count / 1000), count % 1000);
}

std::string counted(unsigned long long count, std::string_view noun) {
    return fmt::format("{} {}{}", with_commas(count), noun, count == 1 ? "" : "s");
}

std::string suggestion(std::string_view word, const std::vector<std::string>& names) {
    const std::string typed = lower(word);
    std::size_t best = std::min(std::max<std::size_t>(2, typed.size() / 3) + 1, typed.size());
    std::string result;
    for (const std::string& name : names) {
        const bool swapped_letters = std::is_permutation(typed.begin(), typed.end(), name.begin(), name.end());
        if (const std::size_t distance = swapped_letters ? 0 : edit_distance(typed, name); distance < best) {
            best = distance;
            result = fmt::format("; did you mean {}?", name);
        }
    }
    return result;
}

std::string printable(std::string_view text) {
    std::string result;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const auto byte = [&] { return static_cast<unsigned char>(text[i]); };
        // In UTF-8, the controls U+0080 to U+009F are C2 and then their own number.
        const bool is_c1 = byte() == 0xc2 && i + 1 < text.size() && (text[i + 1] & 0xe0) == 0x80;
        i += is_c1 ? 1 : 0;
        if (is_c1 || byte() == 0x7f || (byte() < ' ' && byte() != '\n' && byte() != '\t')) {
            result += fmt::format("\\u{:04x}", byte());
        } else {
            result += text[i];
        }
    }
    return result;
}

std::string percent_decoded(const std::string& text) {
    std::string result;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const bool coded =
            text[i] == '%' && std::min(text.find_first_not_of("0123456789ABCDEFabcdef", i + 1), text.size()) >= i + 3;
        result += coded ? static_cast<char>(std::stoi(text.substr(i + 1, 2), nullptr, 16)) : text[i];
        i += coded ? 2 : 0;
    }
    return result;
}

std::vector<std::string> shell_words(std::string_view text) {
    std::vector<std::string> words;
    char quote = 0;
    bool in_word = false;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const char c = text[i];
        if (quote != '\'' && text.substr(i).starts_with("\\\n")) {
            ++i; // The line goes on.
            continue;
        }
        if (quote == 0 && (c == ' ' || c == '\t' || c == '\n')) {
            in_word = false;
            continue;
        }
        if (!in_word && c == '#' && !starts_with_colour(text.substr(i))) {
            i = std::min(text.find('\n', i), text.size());
            continue;
        }
        if (!std::exchange(in_word, true)) {
            words.emplace_back();
        }
        if (c == '\\' && i + 1 < text.size() &&
            (quote == 0 || (quote == '"' && (text[i + 1] == '"' || text[i + 1] == '\\')))) {
            words.back() += text[++i];
        } else if (quote == 0 ? c == '\'' || c == '"' : c == quote) {
            quote = quote == 0 ? c : '\0';
        } else {
            words.back() += c;
        }
    }
    if (quote != 0) {
        fail("a {} is opened and not closed", quote);
    }
    return words;
}

std::string windows_quoted(std::string_view word) {
    // PowerShell gives a meaning to commas and to a leading @.
    constexpr std::string_view plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789+-./:=_\\";
    if (!word.empty() && word.find_first_not_of(plain) == std::string_view::npos) {
        return std::string(word);
    }
    // Backslashes are doubled only before a quote, be it one of the word's or the closing one.
    std::string quoted = "\"";
    std::size_t backslashes = 0;
    for (const char c : word) {
        quoted.append(c == '"' ? backslashes + 1 : 0, '\\');
        quoted += c;
        backslashes = c == '\\' ? backslashes + 1 : 0;
    }
    return quoted.append(backslashes, '\\') + '"';
}

std::string shell_quoted(std::string_view word) {
    constexpr std::string_view plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789+,-./:=@_";
    if (!word.empty() && word.find_first_not_of(plain) == std::string_view::npos) {
        return std::string(word);
    }
    return fmt::format("'{}'", join(split(word, '\''), "'\\''"));
}

} // namespace framelab
