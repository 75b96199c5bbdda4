#include "settings/settings.hpp"

#include "core/error.hpp"
#include "core/text.hpp"

#include <algorithm>
#include <cmath>

namespace framelab {
namespace {

std::vector<std::string> files_of(const Setting& row, const Value& value) {
    std::vector<std::string> files;
    if (row.kind == Kind::path && row.stored && !value.text.empty()) {
        files.push_back(value.text);
    } else if (row.kind == Kind::list && row.fields[0].kind == Kind::path) {
        for (const Value& item : value.items) {
            files.push_back(item.items[0].text);
        }
    }
    return files;
}

} // namespace

Settings::Settings(std::shared_ptr<const Table> table) : table_(std::move(table)), values_(table_->size()) {
    for (const Setting& setting : *table_) {
        reset(setting.name);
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

std::optional<double> Settings::number_if_any(std::string_view name) const {
    const std::vector<std::string>& choices = row(name).choices;
    if (std::find(choices.begin(), choices.end(), text(name)) != choices.end()) {
        return std::nullopt;
    }
    return number(name);
}

Size Settings::size(std::string_view name) const {
    const std::vector<Value>& sides = items(name);
    return {static_cast<int>(sides[0].number), static_cast<int>(sides[1].number)};
}

std::vector<std::string> Settings::words(std::string_view name) const {
    if (row(name).kind != Kind::list || takes_commas(row(name))) {
        return {text(name)};
    }
    std::vector<std::string> result;
    for (const Value& item : items(name)) {
        result.push_back(item.text);
    }
    return result;
}

void Settings::set(std::string_view name, std::string_view text) {
    set_words(name, {std::string(text)});
}

void Settings::set_words(std::string_view name, const std::vector<std::string>& words) {
    const Setting& setting = row(name);
    const auto parse = [&](const std::string& word) {
        return about(fmt::format("--{} {}", name, shell_quoted(word)), [&] { return parse_value(setting, word); });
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

void Settings::append(std::string_view name, std::string_view item) {
    std::vector<std::string> list = words(name);
    list.emplace_back(item);
    set_words(name, list);
}

void Settings::set_number(std::string_view name, double number) {
    const Setting& setting = row(name);
    const double scale = setting.whole ? 1 : 1e5;
    set(name, print_number(std::clamp(std::round(number * scale) / scale, setting.min, setting.max)));
}

void Settings::set_size(std::string_view name, Size size) {
    const auto side = [&](double pixels) { return print_number(std::clamp(pixels, row(name).min, row(name).max)); };
    set(name, fmt::format("{}x{}", side(size.width), side(size.height)));
}

void Settings::reset(std::string_view name) {
    set(name, row(name).initial);
}

std::vector<std::string> Settings::differences(const Settings& other) const {
    std::vector<std::string> names;
    for (std::size_t i = 0; i < values_.size(); ++i) {
        const std::string& name = (*table_)[i].name;
        if (other.has(name) && values_[i] != other.value(name)) {
            names.push_back(name);
        }
    }
    return names;
}

Effect Settings::effect_since(const Settings& before) const {
    Effect most = files() == before.files() ? Effect::none : Effect::reload;
    for (const std::string& name : differences(before)) {
        most = std::max(most, row(name).effect);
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
        const std::vector<std::string> names = files_of(setting, value(setting.name));
        std::vector<std::string> renamed = words(setting.name);
        for (std::size_t i = 0; i < names.size(); ++i) {
            if (names[i] == from) {
                renamed[i].replace(0, from.size(), to);
                set_words(setting.name, renamed);
            }
        }
    }
}

} // namespace framelab
