#include "engine/settings/settings.hpp"

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"

#include <algorithm>
#include <cmath>

namespace framelab {
namespace {

std::vector<std::string> files_of(const Setting& row, const Value& value) {
    std::vector<std::string> files;
    if (row.kind == Kind::path && row.stored && !value.text.empty()) {
        files.push_back(value.text);
    } else if (row.kind == Kind::list && row.parts[0].kind == Kind::path) {
        for (const Value& item : value.items) {
            files.push_back(item.items[0].text);
        }
    }
    return files;
}

} // namespace

Settings::Settings(std::shared_ptr<const Table> table) : table_(std::move(table)), values_(table_->size()) {
    for (const Setting& setting : *table_) {
        reset(setting);
    }
}

bool Settings::has(std::string_view name) const {
    return std::any_of(table_->begin(), table_->end(), [&](const Setting& setting) { return setting.name == name; });
}

std::size_t Settings::index_of(std::string_view name) const {
    for (std::size_t i = 0; i < table_->size(); ++i) {
        if ((*table_)[i].name == name) {
            return i;
        }
    }
    std::vector<std::string> names;
    for (const Setting& setting : *table_) {
        names.push_back(setting.name);
    }
    fail("there is no setting '{}'{}", name, suggestion(name, names));
}

std::vector<std::string> Settings::words(const Setting& row) const {
    if (row.kind != Kind::list || takes_commas(row)) {
        return {text(row)};
    }
    std::vector<std::string> result;
    for (const Value& item : value(row).items) {
        result.push_back(item.text);
    }
    return result;
}

void Settings::set_words(const Setting& setting, const std::vector<std::string>& words) {
    const std::string& name = setting.name;
    const auto parse = [&](const std::string& word) {
        return with_context(fmt::format("--{} {}", name, shell_quoted(word)),
                            [&] { return parse_value(setting, word); });
    };
    if (setting.kind != Kind::list) {
        values_[index_of(name)] = parse(words.empty() ? "" : words.back());
        return;
    }
    Value list;
    std::vector<std::string> texts;
    for (const std::string& word : words) {
        for (const std::string& item : takes_commas(setting) ? split(word, ',') : std::vector{word}) {
            if (!word.empty()) {
                list.items.push_back(parse(item));
                texts.push_back(list.items.back().text);
            }
        }
    }
    if (const auto count = static_cast<double>(texts.size()); count < setting.min || count > setting.max) {
        fail("--{}: {} were given, and the limit is {} to {}", name, texts.size(), setting.min, setting.max);
    }
    list.text = join(texts, takes_commas(setting) ? "," : " ");
    values_[index_of(name)] = std::move(list);
}

void Settings::append(const Setting& row, std::string_view item) {
    std::vector<std::string> list = words(row);
    list.emplace_back(item);
    set_words(row, list);
}

void Settings::set(const Setting& row, double number) {
    const double scale = row.whole ? 1 : 1e5;
    set(row, print_number(std::clamp(std::round(number * scale) / scale, row.min, row.max)));
}

void Settings::set(const Setting& row, Size size) {
    const auto side = [&](double pixels) { return print_number(std::clamp(pixels, row.min, row.max)); };
    set(row, fmt::format("{}x{}", side(size.width), side(size.height)));
}

void Settings::choose(const Setting& row, std::size_t index) {
    set(row, row.kind == Kind::toggle ? (index == 0 ? "off" : "on") : row.choices.at(index));
}

void Settings::assign(const Assignments& assignments) {
    for (const auto& [name, given] : assignments) {
        set(row(name), given);
    }
}

void Settings::take_from(const Settings& other, const std::function<bool(const Setting&)>& is_taken) {
    for (const Setting* changed : differences(other)) {
        if (is_taken(*changed)) {
            set_words(*changed, other.words(other.row(changed->name)));
        }
    }
}

bool Settings::matches(const Assignments& assignments) const {
    return std::all_of(assignments.begin(), assignments.end(),
                       [&](const auto& assignment) { return text(row(assignment.first)) == assignment.second; });
}

std::vector<const Setting*> Settings::differences(const Settings& other) const {
    std::vector<const Setting*> rows;
    for (std::size_t i = 0; i < values_.size(); ++i) {
        const Setting& own = (*table_)[i];
        if (table_ == other.table_ ? values_[i] != other.values_[i]
                                   : other.has(own.name) && values_[i] != other.value(own)) {
            rows.push_back(&own);
        }
    }
    return rows;
}

Effect Settings::effect_since(const Settings& before) const {
    Effect most = files() == before.files() ? Effect::none : Effect::reload;
    for (const Setting* changed : differences(before)) {
        most = std::max(most, changed->effect);
    }
    return most;
}

std::vector<std::string> Settings::files() const {
    std::vector<std::string> all;
    for (std::size_t i = 0; i < values_.size(); ++i) {
        const std::vector<std::string> some = files_of((*table_)[i], values_[i]);
        all.insert(all.end(), some.begin(), some.end());
    }
    return all;
}

void Settings::rename_file(const std::string& from, const std::string& to) {
    for (const Setting& setting : *table_) {
        const std::vector<std::string> names = files_of(setting, value(setting));
        std::vector<std::string> renamed = words(setting);
        for (std::size_t i = 0; i < names.size(); ++i) {
            if (names[i] == from) {
                renamed[i].replace(0, to.empty() ? std::string::npos : from.size(), to);
                set_words(setting, renamed);
            }
        }
    }
}

} // namespace framelab
