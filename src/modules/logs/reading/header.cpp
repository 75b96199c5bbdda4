#include "modules/logs/reading/header.hpp"

#include "engine/core/text.hpp"

#include <algorithm>
#include <cctype>
#include <map>

namespace framelab::logs {
namespace {

bool is_mark(char c) {
    return static_cast<unsigned char>(c) < 128 && std::isalnum(c) == 0;
}

/// Chinese and Japanese keyboards type brackets and spaces of full width.
std::string with_plain_marks(std::string_view name) {
    std::string plain(name);
    for (const std::string_view mark : {"（", "）", "［", "］", "【", "】", "\u3000"}) {
        replace_all(plain, mark, " ");
    }
    return plain;
}

std::string key_of(std::string_view name) {
    std::string key = lower(name);
    std::erase_if(key, is_mark);
    return key;
}

Unit unit_named(std::string_view word) {
    using enum Unit;
    static const std::map<Unit, std::vector<std::string_view>> spellings{
        {s, {"s", "sec", "secs", "seconds"}},
        {ms, {"ms", "msec", "milliseconds"}},
        {us, {"us", "usec", "\u00b5s", "\u03bcs", "\xb5s", "microseconds"}},
        {ns, {"ns", "nanoseconds"}},
        {fps, {"fps", "framerate", "hz"}}};
    for (const auto& [unit, words] : spellings) {
        if (std::ranges::count(words, word) > 0) {
            return unit;
        }
    }
    return unstated;
}

/// Where the last word begins: after a mark, or at a capital, as in "frameTimeUs".
std::size_t last_word(std::string_view name) {
    std::size_t start = name.size();
    while (start > 0 && is_mark(name[start - 1])) {
        --start;
    }
    const auto is_capital = [&](std::size_t at) { return name[at] >= 'A' && name[at] <= 'Z'; };
    while (start > 0 && !is_mark(name[start - 1])) {
        if (--start > 0 && is_capital(start) && !is_capital(start - 1)) {
            break;
        }
    }
    return start;
}

/// A clock may still fall once, at midnight or where logs were joined.
Header::Trend trend_of(Column column, const std::vector<Cells>& rows) {
    std::size_t rises = 0;
    std::size_t falls = 0;
    for (std::size_t i = 1; i < rows.size(); ++i) {
        // Times of day are no numbers, and go by their text.
        const auto value = [&](const Cells& row) { return std::pair(column.number(row), column.text(row)); };
        rises += value(rows[i]) > value(rows[i - 1]) ? 1 : 0;
        falls += value(rows[i]) < value(rows[i - 1]) ? 1 : 0;
    }
    return falls > rises / 5 || (rises == 0 && rows.size() > 1) ? Header::Trend::none
           : 2 * rises > rows.size()                            ? Header::Trend::rises
                                                                : Header::Trend::never_falls;
}

} // namespace

double Column::to_milliseconds(double value) const {
    constexpr std::array<double, 5> factors{1, 1e3, 1, 1e-3, 1e-6};
    if (unit == Unit::fps) {
        return value > 0 ? 1000 / value : 0;
    }
    return value * factors.at(static_cast<std::size_t>(unit));
}

std::optional<double> Column::milliseconds(const Cells& row) const {
    const std::optional<double> value = number(row);
    return value ? std::optional(to_milliseconds(*value)) : std::nullopt;
}

Header::Header(const Cells& cells, const std::vector<Cells>& rows, bool under_capframex_titles)
    : under_capframex_titles_(under_capframex_titles) {
    for (const std::string_view typed : cells) {
        const std::string cell = with_plain_marks(typed);
        const std::string before = cell.substr(0, last_word(cell));
        // A title may end in "at 60 fps".
        const bool counts = before.find_first_of("0123456789") == std::string_view::npos;
        const Unit unit = counts ? unit_named(key_of(cell.substr(before.size()))) : Unit::unstated;
        names_.push_back({std::string(typed), key_of(cell), key_of(unit == Unit::unstated ? cell : before), unit,
                          trend_of({names_.size()}, rows)});
    }
}

Column Header::find(std::initializer_list<std::string_view> names) const {
    for (const std::string_view name : names) {
        const std::string key = key_of(with_plain_marks(name));
        for (const auto spelling : {&Name::whole, &Name::without_unit}) {
            const auto found = std::find_if(names_.begin(), names_.end(),
                                            [&](const Name& each) { return !key.empty() && each.*spelling == key; });
            if (found != names_.end()) {
                return at(found - names_.begin());
            }
        }
    }
    return {};
}

} // namespace framelab::logs
