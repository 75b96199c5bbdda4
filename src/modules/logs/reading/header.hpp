// The header row of a log's table, and the units that it states.
#pragma once

#include "modules/logs/reading/cells.hpp"

#include <array>
#include <string>

namespace framelab::logs {

enum class Unit { unstated, s, ms, us, ns, fps };
constexpr std::array<std::string_view, 6> unit_names{"auto", "s", "ms", "us", "ns", "fps"};

/// A place in each row, which a log may lack.
struct Column {
    static constexpr std::size_t nowhere = -1;

    std::size_t index = nowhere;
    Unit unit = Unit::unstated;

    explicit operator bool() const { return index != nowhere; }
    [[nodiscard]] std::string_view text(const Cells& row) const { return index < row.size() ? row[index] : ""; }
    [[nodiscard]] std::optional<double> number(const Cells& row) const { return parse_cell(text(row)); }
    [[nodiscard]] double to_milliseconds(double value) const;
    [[nodiscard]] std::optional<double> milliseconds(const Cells& row) const;
};

/// A row of names. Case, spaces and punctuation mean nothing in a name, and a unit may follow it.
class Header {
public:
    /// What a column's values do in the first rows.
    enum class Trend { none, never_falls, rises };
    struct Name {
        std::string typed;
        std::string whole; ///< its letters and digits, in lower case
        std::string without_unit;
        Unit unit;
        Trend trend;
    };

    /// `rows` are the first few under it.
    explicit Header(const Cells& cells, const std::vector<Cells>& rows = {}, bool under_capframex_titles = false);

    /// The first of these names that is there.
    [[nodiscard]] Column find(std::initializer_list<std::string_view> names) const;
    [[nodiscard]] Column at(std::size_t index) const { return {index, names_.at(index).unit}; }
    [[nodiscard]] const std::vector<Name>& names() const { return names_; }
    [[nodiscard]] bool is_under_capframex_titles() const { return under_capframex_titles_; }

private:
    std::vector<Name> names_;
    bool under_capframex_titles_;
};

} // namespace framelab::logs
