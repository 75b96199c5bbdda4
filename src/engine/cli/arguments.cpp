#include "engine/cli/arguments.hpp"

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"

#include <CLI/CLI.hpp>

namespace framelab {
namespace {

std::string spelling_of(const Flag& flag) {
    return flag.name == "output" ? "-o,--output" : "--" + flag.name;
}

/// Wraps `text` at 100 columns, where it starts at column `indent`.
std::string wrapped(const std::string& text, std::size_t indent) {
    std::string result;
    std::size_t column = indent;
    for (const std::string& word : split(text, ' ')) {
        if (column > indent && column + word.size() >= 100) {
            result += '\n' + std::string(indent, ' ');
            column = indent;
        } else if (column > indent) {
            result += ' ';
        }
        result += word;
        column += word.size() + 1;
    }
    return result;
}

bool is_switch(const Usage& usage, const std::string& word) {
    return std::any_of(usage.flags.begin(), usage.flags.end(),
                       [&](const Flag& flag) { return flag.value == "on|off" && word == "--" + flag.name; });
}

/// Gives "on" to each on/off flag that has no value. A scene or a file name after one is an operand.
Words with_switches_on(const Catalog& catalog, const Usage& usage, Words words) {
    const auto may_be_operand = [&](const std::string& word) {
        return word.find('.') != std::string::npos || catalog.has(word);
    };
    const auto is_value = [&](const std::string& word) {
        return lower(word) == "on" || lower(word) == "off" || (!word.starts_with('-') && !may_be_operand(word));
    };
    for (auto word = words.begin(); word != words.end() && *word != "--"; ++word) {
        if (is_switch(usage, *word) && (word + 1 == words.end() || !is_value(word[1]))) {
            *word += "=on";
        }
    }
    return words;
}

void check_words(const Catalog& catalog, const Usage& usage, const Arguments& arguments, const Words& unknown) {
    Words names;
    for (const Flag& flag : usage.flags) {
        names.push_back("--" + flag.name);
    }
    if (!unknown.empty()) {
        const std::string flag = split(unknown.front(), '=').front();
        const std::string hint = suggestion(flag, names);
        fail("{} has no flag {}{}{}", usage.name, flag, hint.empty() ? "; " + usage.flags_hint : hint,
             catalog.module_hint());
    }
    if (arguments.operands.size() > usage.most_operands) {
        fail("'{}' is one word too many for {}{}{}", arguments.operands[usage.most_operands], usage.name,
             usage.operands.empty() ? "" : ", which takes ", usage.operands);
    }
    if (arguments.operands.size() < usage.fewest_operands) {
        fail("{} needs {}", usage.name, usage.operands);
    }
    for (const Flag& flag : usage.flags) {
        if (flag.required && !arguments.has(flag.name)) {
            fail("{} needs {} {}", usage.name, split(spelling_of(flag), ',').front(), flag.value);
        }
    }
}

} // namespace

Arguments parse_arguments(const Catalog& catalog, const Usage& usage, const Words& given) {
    const Words words = with_switches_on(catalog, usage, given);
    CLI::App parser;
    parser.set_help_flag();
    parser.allow_extras();
    Arguments arguments;
    for (const Flag& flag : usage.flags) {
        if (flag.value.empty()) {
            parser.add_flag_callback(spelling_of(flag), [&] { arguments.flags[flag.name] = {"on"}; });
        } else {
            parser.add_option(spelling_of(flag))
                ->type_name(flag.value)
                ->take_all()
                ->each([&](const std::string& value) { arguments.flags[flag.name].push_back(value); });
        }
    }
    try {
        parser.parse(Words(words.rbegin(), words.rend()));
    } catch (const CLI::ParseError& error) {
        throw Error(error.what());
    }
    Words unknown;
    bool flags_ended = false;
    for (const std::string& word : parser.remaining()) {
        if (word == "--" && !flags_ended) {
            flags_ended = true;
        } else {
            (!flags_ended && word.size() > 1 && word[0] == '-' && !parse_number(word) ? unknown : arguments.operands)
                .push_back(word);
        }
    }
    check_words(catalog, usage, arguments, unknown);
    return arguments;
}

void apply_flags(Settings& settings, const Arguments& arguments) {
    for (const Setting& row : settings.table()) {
        if (arguments.has(row.name)) {
            settings.set_words(row, arguments.values(row.name));
        }
    }
}

std::string help_text(const Usage& usage) {
    constexpr std::size_t indent = 32;
    // What follows -- is not ours.
    const std::string words =
        usage.operands.starts_with("--") ? "[FLAGS] " + usage.operands : usage.operands + " [FLAGS]";
    std::string text = fmt::format("Usage: framelab {} {}\n\n{}\n", usage.name, trim(words), wrapped(usage.summary, 0));
    std::string group;
    for (const Flag& flag : usage.flags) {
        if (flag.group != std::exchange(group, flag.group)) {
            text += fmt::format("\n{}:\n", group);
        }
        const std::string head = fmt::format("  {} {}", spelling_of(flag), flag.value);
        text +=
            head + (head.size() < indent ? std::string(indent - head.size(), ' ') : '\n' + std::string(indent, ' '));
        text += wrapped(flag.help, indent) + '\n';
    }
    return text;
}

Flag flag_of(const Setting& setting, std::string group) {
    Words facts;
    if (const std::string range = range_text(setting); !range.empty()) {
        facts.push_back(range);
    }
    if (setting.kind == Kind::list) {
        facts.push_back(fmt::format("{}up to {}", takes_commas(setting) ? "" : "may be repeated, ", setting.max));
    }
    if (!setting.initial.empty()) {
        facts.push_back("default " + setting.initial);
    }
    return {.name = setting.name,
            .value = placeholder(setting),
            .help = facts.empty() ? setting.help : fmt::format("{} ({})", setting.help, join(facts, "; ")),
            .group = std::move(group)};
}

} // namespace framelab
