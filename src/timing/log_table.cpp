#include "timing/log_table.hpp"

#include "core/text.hpp"

#include <algorithm>
#include <array>
#include <cctype>

namespace framelab {
namespace {

/// "Ms Between_Presents" and "MsBetweenPresents" are one name.
std::string column_key(std::string_view cell) {
    std::string key = lower(cell);
    std::erase_if(key, [](unsigned char c) { return std::isalnum(c) == 0; });
    return key;
}

std::optional<LogColumns> columns_of(const std::vector<std::string>& keys, char delimiter) {
    const auto find = [&](std::initializer_list<std::string_view> names) -> LogColumns::Column {
        for (const std::string_view name : names) {
            if (const auto found = std::find(keys.begin(), keys.end(), name); found != keys.end()) {
                return found - keys.begin();
            }
        }
        return std::nullopt;
    };
    const LogColumns::Column frame_time = find({"msbetweenpresents", "frametime", "frametimems", "framems"});
    if (!frame_time) {
        return std::nullopt;
    }
    LogColumns columns{.format = "table of frame times",
                       .delimiter = delimiter,
                       .frame_time = *frame_time,
                       .application = find({"application"}),
                       .since_last_display = find({"msbetweendisplaychange"}),
                       .on_screen = find({"displayedtime"}),
                       .dropped = find({"dropped"}),
                       .animation_error = find({"msanimationerror", "animationerror"})};
    if (keys[*frame_time] == "framems") {
        columns.format = "framelab";
    } else if (find({"presentruntime", "cpubusy", "mscpubusy", "displayedtime"})) {
        columns.format = "PresentMon 2";
    } else if (keys[*frame_time] == "msbetweenpresents") {
        columns.format = find({"motherboard"}) ? "OCAT or CapFrameX" : "PresentMon 1";
    } else if (find({"fps"})) {
        columns.format = "MangoHud";
        columns.fps = find({"fps"});
        columns.elapsed = find({"elapsed"});
    }
    return columns;
}

} // namespace

void split_cells(std::string_view row, char delimiter, std::vector<std::string_view>& cells) {
    cells.clear();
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
            }
            if (delimiter != ' ' || !cell.empty()) {
                cells.push_back(cell);
            }
            start = i + 1;
        }
    }
}

std::optional<double> parse_cell(std::string_view cell) {
    if (const std::optional<double> plain = parse_number(cell)) {
        return plain;
    }
    std::string text = lower(cell);
    for (const auto& [from, to] : std::array<std::pair<std::string_view, std::string_view>, 5>{
             {{"\u00a0", ""}, {"\u202f", ""}, {"\u2212", "-"}, {"'", ""}, {"ms", ""}}}) {
        for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at)) {
            text.replace(at, from.size(), to);
        }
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

std::optional<LogColumns> find_columns(std::string_view row) {
    std::vector<std::string_view> cells;
    for (const char delimiter : {',', ';', '\t', '|'}) {
        split_cells(row, delimiter, cells);
        std::vector<std::string> keys(cells.size());
        std::transform(cells.begin(), cells.end(), keys.begin(), column_key);
        if (std::optional<LogColumns> columns = cells.size() > 1 ? columns_of(keys, delimiter) : std::nullopt) {
            return columns;
        }
    }
    return std::nullopt;
}

} // namespace framelab
