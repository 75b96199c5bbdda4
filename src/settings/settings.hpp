#pragma once

#include "core/size.hpp"
#include "settings/setting.hpp"

#include <cstdint>
#include <memory>
#include <optional>

namespace framelab {

using Table = std::vector<Setting>;

inline void append_rows(Table& table, const Table& rows) {
    table.insert(table.end(), rows.begin(), rows.end());
}

/// A checked value for every row of a table. Errors name the flag and the value.
class Settings {
public:
    explicit Settings(std::shared_ptr<const Table> table);

    [[nodiscard]] const Table& table() const { return *table_; }
    [[nodiscard]] bool has(std::string_view name) const;
    [[nodiscard]] const Setting& row(std::string_view name) const { return (*table_)[index_of(name)]; }
    [[nodiscard]] const Value& value(std::string_view name) const { return values_[index_of(name)]; }

    [[nodiscard]] const std::string& text(std::string_view name) const { return value(name).text; }
    [[nodiscard]] double number(std::string_view name) const { return value(name).number; }
    [[nodiscard]] int integer(std::string_view name) const { return static_cast<int>(number(name)); }
    [[nodiscard]] bool is_on(std::string_view name) const { return text(name) == "on"; }
    /// A choice, as the enum whose values are in the order of the row's choices.
    template <typename Enum>
    [[nodiscard]] Enum choice(std::string_view name) const {
        return static_cast<Enum>(integer(name));
    }
    /// The number of a number-or-choice, unless a choice is set.
    [[nodiscard]] std::optional<double> number_if_any(std::string_view name) const;
    [[nodiscard]] Size size(std::string_view name) const;
    [[nodiscard]] const std::vector<Value>& items(std::string_view name) const { return value(name).items; }
    /// What to give the flag, once for each element.
    [[nodiscard]] std::vector<std::string> words(std::string_view name) const;

    void set(std::string_view name, std::string_view text);
    /// Replaces a list. Any other kind takes the last word.
    void set_words(std::string_view name, const std::vector<std::string>& words);
    void append(std::string_view name, std::string_view item);
    /// For widgets and the mouse: pulls `number` into range and rounds it to a readable length.
    void set_number(std::string_view name, double number);
    void set_size(std::string_view name, Size size);
    void reset(std::string_view name);

    /// The names whose values differ from `other`'s, in the table's order.
    [[nodiscard]] std::vector<std::string> differences(const Settings& other) const;
    /// The most that going from `before` to these disturbs.
    [[nodiscard]] Effect effect_since(const Settings& before) const;
    /// Every file that these settings read.
    [[nodiscard]] std::vector<std::string> files() const;
    void rename_file(const std::string& from, const std::string& to);

    bool operator==(const Settings& other) const { return values_ == other.values_; }

private:
    [[nodiscard]] std::size_t index_of(std::string_view name) const;

    std::shared_ptr<const Table> table_;
    std::vector<Value> values_;
};

} // namespace framelab
