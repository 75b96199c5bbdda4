#include "modules/logs/reading/cells.hpp"

#include "engine/core/text.hpp"

#include <algorithm>
#include <array>
namespace framelab::logs {
namespace {

std::string with_single_quotes(std::string_view cell) {
    std::string text;
    for (std::size_t i = 0; i < cell.size(); i += cell.substr(i).starts_with("\"\"") ? 2 : 1) {
        text += cell[i];
    }
    return text;
}

} // namespace

std::string_view lone_cell(std::string_view row) {
    constexpr std::string_view padding = " \t,;\"";
    const std::size_t first = row.find_first_not_of(padding);
    return first == std::string_view::npos ? "" : row.substr(first, row.find_last_not_of(padding) - first + 1);
}

bool split_cells(std::string_view row, char delimiter, Cells& cells, std::deque<std::string>& rewritten) {
    cells.clear();
    rewritten.clear();
    if (delimiter == 0) {
        cells.push_back(lone_cell(row));
        return true;
    }
    std::size_t start = 0;
    bool quoted = false;
    for (std::size_t i = 0; i <= row.size(); ++i) {
        if (i < row.size() && row[i] == '"') {
            // A quote inside a bare cell, as in 27" monitor, opens nothing.
            quoted = !quoted && (trim(row.substr(start, i - start)).empty() || row[i - 1] == '"');
        } else if (i == row.size() || (row[i] == delimiter && !quoted)) {
            std::string_view cell = trim(row.substr(start, i - start));
            if (cell.size() >= 2 && cell.front() == '"' && cell.back() == '"') {
                cell = trim(cell.substr(1, cell.size() - 2));
                if (cell.find('"') != std::string_view::npos) {
                    cell = rewritten.emplace_back(with_single_quotes(cell));
                }
            }
            cells.push_back(cell);
            start = i + 1;
        }
    }
    return !quoted;
}

std::optional<double> parse_cell(std::string_view cell) {
    if (cell.empty() || cell == "NA") {
        return std::nullopt;
    }
    if (const std::optional<double> plain = parse_number(cell)) {
        return plain;
    }
    std::string text = lower(cell);
    for (const auto& [from, to] : std::array<std::pair<std::string_view, std::string_view>, 5>{
             {{"\u00a0", ""}, {"\u202f", ""}, {"\u2212", "-"}, {"'", ""}, {"ms", ""}}}) {
        replace_all(text, from, to);
    }
    // The last mark is the decimal one, unless it repeats. Any other must stand before three digits.
    const std::size_t last = text.find_last_of(".,");
    const bool has_decimals = last != std::string::npos && text.find(text[last]) == last;
    text = trim(text);
    std::string digits;
    for (std::size_t i = 0; i < text.size(); ++i) {
        if (text[i] != '.' && text[i] != ',' && text[i] != ' ') {
            digits += text[i];
        } else if (has_decimals && i == text.find_last_of(".,")) {
            digits += '.';
        } else if (std::min(text.find_first_not_of("0123456789", i + 1), text.size()) != i + 4) {
            return std::nullopt;
        }
    }
    return parse_number(digits);
}

bool is_missing(std::string_view cell) {
    constexpr std::array<std::string_view, 8> spellings{"", "na", "n/a", "#n/a", "nan", "null", "none", "-"};
    return std::find(spellings.begin(), spellings.end(), lower(cell)) != spellings.end();
}

} // namespace framelab::logs
