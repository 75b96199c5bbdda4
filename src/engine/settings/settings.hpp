// A table of settings, and a value for each.
#pragma once

#include "engine/settings/setting.hpp"

#include <algorithm>
#include <memory>
#include <stdexcept>

namespace framelab {

using Table = std::vector<Setting>;

[[nodiscard]] inline Table joined(std::initializer_list<Table> tables) {
    Table all;
    for (const Table& rows : tables) {
        all.insert(all.end(), rows.begin(), rows.end());
    }
    return all;
}

/// Settings by name, as a command line gives them.
using Assignments = std::vector<std::pair<std::string, std::string>>;

/// A checked value for every row of a table. Errors name the flag and the value.
///
/// Code that knows which setting it wants goes by its field. Names are for flags, files and presets.
class Settings {
public:
    explicit Settings(std::shared_ptr<const Table> table);

    /// A struct with each of its fields that a row names.
    template <typename Options>
    [[nodiscard]] Options as() const {
        Options options{};
        for (std::size_t i = 0; i < values_.size(); ++i) {
            (*table_)[i].field.read(values_[i], options);
        }
        return options;
    }
    template <typename Options, typename Type>
    [[nodiscard]] const Setting& operator[](Type Options::*member) const {
        const auto found =
            std::find_if(table_->begin(), table_->end(), [&](const Setting& row) { return row.field.is(member); });
        return found != table_->end() ? *found : throw std::logic_error("a field has no row");
    }
    /// Pulls a number from a widget or the mouse into range, and rounds it to a readable length.
    template <typename Options, typename Type, typename Given>
    void set(Type Options::*member, Given given) {
        if constexpr (std::is_enum_v<Given> || std::is_same_v<Given, bool>) {
            choose((*this)[member], static_cast<std::size_t>(given));
        } else {
            set((*this)[member], given);
        }
    }

    [[nodiscard]] const Table& table() const { return *table_; }
    [[nodiscard]] bool has(std::string_view name) const;
    [[nodiscard]] const Setting& row(std::string_view name) const { return (*table_)[index_of(name)]; }
    [[nodiscard]] const Value& value(const Setting& row) const { return values_[index_of(row.name)]; }
    [[nodiscard]] const std::string& text(const Setting& row) const { return value(row).text; }
    [[nodiscard]] const std::string& text(std::string_view name) const { return text(row(name)); }
    /// What to give the flag, once for each element.
    [[nodiscard]] std::vector<std::string> words(const Setting& row) const;

    void set(const Setting& row, std::string_view text) { set_words(row, {std::string(text)}); }
    void set(const Setting& row, double number);
    void set(const Setting& row, Size size);
    void choose(const Setting& row, std::size_t index);
    /// Replaces a list. Any other kind takes the last word.
    void set_words(const Setting& row, const std::vector<std::string>& words);
    void append(const Setting& row, std::string_view item);
    void reset(const Setting& row) { set(row, row.initial); }
    void assign(const Assignments& assignments);
    /// Takes another's value for each row that it has too, and that `is_taken` picks.
    void take_from(const Settings& other, const std::function<bool(const Setting&)>& is_taken);
    [[nodiscard]] bool matches(const Assignments& assignments) const;

    /// The rows whose values differ from `other`'s.
    [[nodiscard]] std::vector<const Setting*> differences(const Settings& other) const;
    /// The most that going from `before` to these disturbs.
    [[nodiscard]] Effect effect_since(const Settings& before) const;
    /// Every file that these settings read.
    [[nodiscard]] std::vector<std::string> files() const;
    /// With no new name, the file is taken out.
    void rename_file(const std::string& from, const std::string& to);

    bool operator==(const Settings& other) const { return values_ == other.values_; }

private:
    [[nodiscard]] std::size_t index_of(std::string_view name) const;

    std::shared_ptr<const Table> table_;
    std::vector<Value> values_;
};

} // namespace framelab
