#include "engine/cli/command.hpp"

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "engine/platform/file_roles.hpp"
#include "engine/run/readings.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <memory>

namespace framelab {
namespace {

RunSyntax syntax_of(const Catalog& catalog, const Command& command) {
    Usage usage = command.usage;
    for (const Setting& row : command.options) {
        usage.flags.push_back(flag_of(row, "Options"));
    }
    usage.flags.push_back({.name = "json", .help = "One JSON object on standard output, in place of the summary"});
    return {.catalog = catalog,
            .usage = usage,
            .takes_comparison = usage.name == "show",
            .goes_on_from_state = command.goes_on_from_state};
}

} // namespace

Call scene_call(const Catalog& catalog, const Command& command, const Words& words) {
    const auto [arguments, runs] = parse_run_words(syntax_of(catalog, command), words);
    Call call{catalog,
              arguments,
              runs.front().settings,
              runs.front().scene,
              runs,
              Settings(std::make_shared<const Table>(command.options))};
    apply_flags(call.options, arguments);
    return call;
}

Path Call::output(const std::string& flag, const Words& endings) const {
    Path path = arguments.value(flag);
    // These are read later. Noting them now refuses the output before any work is done.
    for (const std::string& input : scene == nullptr ? arguments.operands : settings.files()) {
        note_input(input == "-" ? "/dev/stdin" : input);
    }
    claim_output(path);
    if (!endings.empty()) {
        check_ending(path, endings);
    }
    return path;
}

void check_ending(const Path& output, const Words& endings) {
    const std::string ending = extension_of(output);
    if (std::error_code ignored;
        !ending.empty() && !is_other(output, ignored) && std::count(endings.begin(), endings.end(), ending) == 0) {
        fail("{}: a {} file cannot be written here; end the name in {}", output.string(), ending,
             join(endings, " or "));
    }
}

void Call::print(const Json& result, const std::string& summary) const {
    // A file that goes to standard output must not get a summary at its end.
    for (const char* flag : {"output", "csv"}) {
        if (std::error_code ignored; arguments.value(flag) == "/dev/stdout" ||
                                     std::filesystem::equivalent(arguments.value(flag), "/dev/stdout", ignored)) {
            return;
        }
    }
    if (arguments.has("json")) {
        print_text(to_text(result) + '\n');
    } else {
        print_text(summary.empty() ? summary_of(result) : summary);
    }
}

Usage full_usage(const Catalog& catalog, const Command& command, const Scene* scene) {
    if (command.runs_scene) {
        return syntax_of(catalog, command).usage_for(scene);
    }
    Usage usage = syntax_of(catalog, command).usage;
    for (const Setting& row : command.settings) {
        usage.flags.push_back(flag_of(row, "Settings"));
    }
    return usage;
}

Exit run_command(const Catalog& catalog, const Command& command, const Words& given, ShowWindow show) {
    Words words = given;
    const auto end_of_flags = std::find(words.begin(), words.end(), "--");
    std::replace(words.begin(), end_of_flags, std::string("-h"), std::string("--help"));
    const bool wants_help = std::find(words.begin(), end_of_flags, "--help") != end_of_flags;
    if (!command.runs_scene) {
        if (wants_help) {
            print_text(help_text(full_usage(catalog, command, nullptr)));
            return Exit::success;
        }
        Call call{catalog, parse_arguments(catalog, full_usage(catalog, command, nullptr), words),
                  Settings(std::make_shared<const Table>(command.settings))};
        apply_flags(call.settings, call.arguments);
        call.show = show;
        return command.run(call);
    }

    if (wants_help) {
        print_text(help_text(full_usage(catalog, command, &syntax_of(catalog, command).scene_in(words))));
        return Exit::success;
    }
    Call call = scene_call(catalog, command, words);
    call.show = show;
    return command.run(call);
}

void print_notes(const std::vector<std::string>& notes) {
    for (const std::string& note : notes) {
        print_message("note: " + note);
    }
}

void print_text(std::string_view given) {
    const std::string text = printable(given);
    if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
        fail("standard output cannot be written: {}", system_cause());
    }
}

} // namespace framelab
