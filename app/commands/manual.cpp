#include "commands/commands.hpp"
#include "engine/core/text.hpp"

namespace framelab {
namespace {

struct ManualOptions {
    enum class Format { markdown, man };
    Format format = Format::markdown;
};

/// How one kind of document writes its parts.
struct Markup {
    std::string opening;
    std::string (*heading)(const std::string& text, int level);
    std::string (*paragraph)(const std::string& text);
    std::string (*flags)(const std::vector<Flag>& flags);
};

std::string replaced(const std::string& text, char from, std::string_view to) {
    return join(split(text, from), to);
}

std::string roff(const std::string& text) {
    return "\\&" + replaced(replaced(text, '\\', "\\e"), '-', "\\-");
}

Markup markdown() {
    return {
        "# Reference\n\nEvery command and setting. `framelab manual` writes this page from the settings table.\n",
        [](const std::string& text, int level) { return fmt::format("\n{} {}\n", std::string(level + 1, '#'), text); },
        [](const std::string& text) { return '\n' + text + '\n'; },
        [](const std::vector<Flag>& flags) {
            std::string table = "\n| Flag | Meaning |\n|---|---|\n";
            for (const Flag& flag : flags) {
                table += fmt::format("| `--{}` | {} |\n",
                                     replaced(std::string(trim(flag.name + ' ' + flag.value)), '|', "\\|"), flag.help);
            }
            return table;
        }};
}

Markup man_page() {
    return {".TH FRAMELAB 1 \"\" \"framelab " FRAMELAB_VERSION
            "\"\n.SH NAME\nframelab \\- show and measure what frame rate does to a game\n"
            ".SH SYNOPSIS\n.B framelab\n[COMMAND] [SCENE] [FLAGS]\n",
            [](const std::string& text, int level) {
                return fmt::format("{} \"{}\"\n", level == 1 ? ".SH" : ".SS", roff(text));
            },
            [](const std::string& text) { return ".PP\n" + roff(text) + '\n'; },
            [](const std::vector<Flag>& flags) {
                std::string list;
                for (const Flag& flag : flags) {
                    list += fmt::format(".TP\n\\fB{}\\fR {}\n{}\n", roff("--" + flag.name), roff(flag.value),
                                        roff(flag.help));
                }
                return list;
            }};
}

std::vector<Flag> flags_of(const Table& table, bool common) {
    std::vector<Flag> flags;
    for (const Setting& row : table) {
        if (row.has_flag && row.common == common) {
            flags.push_back(flag_of(row, ""));
        }
    }
    return flags;
}

std::string write_manual(const Markup& markup) {
    std::string text = markup.opening + markup.heading("Commands", 1);
    text += markup.paragraph("The exit status is 0 for success and 2 for every error. A command that gives a verdict "
                             "has others too. --output is also -o.");
    for (const Command& command : all_commands()) {
        const Usage usage = full_usage(app_catalog(), command, nullptr);
        text += markup.heading(std::string(trim(usage.name + ' ' + usage.operands)), 2) +
                markup.paragraph(usage.summary) + markup.flags(usage.flags);
    }
    const Settings common = app_catalog().common_settings();
    text += markup.heading("Settings of every scene", 1) + markup.flags(flags_of(common.table(), true)) +
            markup.heading("Scenes", 1);
    for (const Scene& scene : app_catalog().scenes()) {
        text += markup.heading(scene.name, 2) + markup.paragraph(scene.summary);
        for (const Setting* row : scene.defaults().differences(common)) {
            text += markup.paragraph(fmt::format("Here --{} defaults to {}.", row->name, row->initial));
        }
        std::vector<Flag> flags = flags_of(*scene.table, false);
        for (const Preset& preset : scene.presets) {
            Settings settings = scene.defaults();
            settings.assign(preset.settings);
            flags.push_back({.name = "preset",
                             .value = preset.name,
                             .help = preset.help + ':' + command_words({&scene, settings}).substr(scene.name.size())});
        }
        text += markup.flags(flags);
    }
    return text;
}

Exit run_manual(const Call& call) {
    print_text(
        write_manual(call.settings.as<ManualOptions>().format == ManualOptions::Format::man ? man_page() : markdown()));
    return Exit::success;
}

} // namespace

Command manual_command() {
    return {.usage = {.name = "manual", .summary = "Prints the reference of every command and setting."},
            .settings = {{.name = "format",
                          .field = &ManualOptions::format,
                          .kind = Kind::choice,
                          .initial = "markdown",
                          .choices = {"markdown", "man"},
                          .help = "Markdown, or a manual page"}},
            .run = run_manual};
}

} // namespace framelab
