#include "engine/settings/setting.hpp"

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

namespace framelab {
namespace {

Value parse_numeric(const Setting& setting, std::string_view text) {
    const std::optional<double> parsed = parse_number(text);
    const std::string others = setting.choices.empty() ? "" : ", or " + join(setting.choices, " or ");
    if (!parsed) {
        fail("expected a number from {}{}{}", range_text(setting), others, suggestion(text, setting.choices));
    }
    const double number = *parsed;
    if (number < setting.min || number > setting.max) {
        fail("out of range: give {}{}", range_text(setting), others);
    }
    if (setting.whole && number != std::floor(number)) {
        fail("expected a whole number from {}", range_text(setting));
    }
    return {.text = print_number(number), .number = number, .unit_of_time = setting.unit == "ms" ? 1ms : 1000ms};
}

Value parse_choice(const std::vector<std::string>& choices, std::string_view text) {
    const auto found = std::find(choices.begin(), choices.end(), lower(text));
    if (found == choices.end()) {
        fail("expected one of {}{}", join(choices, ", "), suggestion(text, choices));
    }
    return {*found, static_cast<double>(found - choices.begin())};
}

Value parse_colour(std::string_view text) {
    const std::string digits = lower(text.substr(text.starts_with('#') ? 1 : 0));
    if (digits.size() != 6 || digits.find_first_not_of("0123456789abcdef") != std::string::npos) {
        fail("expected six hexadecimal digits, RRGGBB");
    }
    return {digits, static_cast<double>(std::stoi(digits, nullptr, 16))};
}

Value parse_size(const Setting& setting, std::string_view text) {
    const std::vector<std::string> sides = split(lower(text), 'x');
    if (sides.size() != 2) {
        fail("expected WxH, such as 1280x720");
    }
    Setting side = setting;
    side.whole = true;
    const Value width = parse_numeric(side, sides[0]);
    const Value height = parse_numeric(side, sides[1]);
    return {fmt::format("{}x{}", width.text, height.text), 0, {width, height}};
}

/// Splits from the right, so that the first field, a file's name, may hold the separator.
Value parse_item(const Setting& setting, std::string_view text) {
    Value item{.items = std::vector<Value>(setting.parts.size())};
    std::vector<std::string> texts(setting.parts.size());
    for (std::size_t i = setting.parts.size(); i-- > 0;) {
        const std::size_t cut = i == 0 ? std::string_view::npos : text.rfind(separator_of(setting));
        const std::string_view field = text.substr(cut + 1);
        if (field.empty() || (i > 0 && cut == std::string_view::npos)) {
            fail("expected {}", placeholder(setting));
        }
        item.items[i] = with_context(setting.parts[i].label, [&] { return parse_value(setting.parts[i], field); });
        texts[i] = item.items[i].text;
        text = text.substr(0, cut);
    }
    item.text = join(texts, std::string(1, separator_of(setting)));
    return item;
}

} // namespace

Value parse_value(const Setting& setting, std::string_view text) {
    return (setting.parse != nullptr ? setting.parse : parse_by_kind)(setting, text);
}

Value parse_by_kind(const Setting& setting, std::string_view text) {
    switch (setting.kind) {
    case Kind::toggle:
        return parse_choice({"off", "on"}, text);
    case Kind::choice:
        return parse_choice(setting.choices, text);
    case Kind::number_or_choice:
        if (std::find(setting.choices.begin(), setting.choices.end(), lower(text)) != setting.choices.end()) {
            return {.text = lower(text), .is_word = true};
        }
        return parse_numeric(setting, text);
    case Kind::number:
        return parse_numeric(setting, text);
    case Kind::colour:
        return parse_colour(text);
    case Kind::size:
        return parse_size(setting, text);
    case Kind::list:
        return parse_item(setting, text);
    case Kind::text:
    case Kind::path:
        break;
    }
    return {std::string(text)};
}

std::string placeholder(const Setting& setting) {
    switch (setting.kind) {
    case Kind::toggle:
        return "on|off";
    case Kind::choice:
        return join(setting.choices, "|");
    case Kind::number_or_choice:
        return "N|" + join(setting.choices, "|");
    case Kind::colour:
        return "RRGGBB";
    case Kind::size:
        return "WxH";
    case Kind::text:
        return "TEXT";
    case Kind::path:
        return "PATH";
    case Kind::list: {
        std::vector<std::string> names;
        names.reserve(setting.parts.size());
        for (const Setting& field : setting.parts) {
            names.push_back(field.name);
        }
        return takes_commas(setting) ? names[0] + ",..." : join(names, std::string(1, separator_of(setting)));
    }
    case Kind::number:
        break;
    }
    return "N";
}

std::string range_text(const Setting& setting) {
    if (setting.kind == Kind::list || setting.min == setting.max) {
        return {};
    }
    return fmt::format("{} to {}{}{}", print_number(setting.min), print_number(setting.max),
                       setting.unit.empty() ? "" : " ", setting.unit);
}

} // namespace framelab
