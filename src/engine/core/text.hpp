// Splitting, parsing and printing text.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace framelab {

constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";

[[nodiscard]] std::string_view without_byte_order_mark(std::string_view text);
[[nodiscard]] std::string_view trim(std::string_view text);
/// Lowers ASCII letters and leaves other bytes alone.
[[nodiscard]] std::string lower(std::string_view text);
/// Also replaces what a replacement brings together, so `to` must not hold `from`.
void replace_all(std::string& text, std::string_view from, std::string_view to);
[[nodiscard]] std::vector<std::string> split(std::string_view text, char separator);
[[nodiscard]] std::string join(const std::vector<std::string>& parts, std::string_view separator);

/// Where the UTF-8 character at `at` ends, and where the one before `at` begins.
[[nodiscard]] std::size_t next_character(std::string_view text, std::size_t at);
[[nodiscard]] std::size_t previous_character(std::string_view text, std::size_t at);
/// The width of text in a monospaced font, where a tab counts as four.
[[nodiscard]] int columns_in(std::string_view text);

/// The whole text as a finite number, in any locale.
[[nodiscard]] std::optional<double> parse_number(std::string_view text);
/// The shortest text that parses back to `number`.
[[nodiscard]] std::string print_number(double number);
/// 1234567 as "1,234,567".
[[nodiscard]] std::string with_commas(unsigned long long count);

/// "1 node", "1,200 nodes".
[[nodiscard]] std::string counted(unsigned long long count, std::string_view noun);

/// "; did you mean X?" for the name nearest to a misspelt `word`, or nothing when none is near.
[[nodiscard]] std::string suggestion(std::string_view word, const std::vector<std::string>& names);
/// Text for a terminal: control characters other than newline and tab become \u001b and the like.
[[nodiscard]] std::string printable(std::string_view text);

/// Turns each %XX into its byte.
[[nodiscard]] std::string percent_decoded(const std::string& text);
/// Splits text into words as a POSIX shell does, by its quotes, backslashes and comments, but expands nothing.
[[nodiscard]] std::vector<std::string> shell_words(std::string_view text);
/// `word` as a POSIX shell must be given it.
[[nodiscard]] std::string shell_quoted(std::string_view word);
/// `word` as it must stand in the command line of a Windows program.
[[nodiscard]] std::string windows_quoted(std::string_view word);

} // namespace framelab
