#include "command.hpp"

#include "core/error.hpp"
#include "core/text.hpp"
#include "image/image.hpp"
#include "platform/file_roles.hpp"
#include "run/readings.hpp"
#include "scenes/catalog.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <memory>

namespace framelab {
namespace {

void apply_flags(Settings& settings, const Arguments& arguments) {
    for (const Setting& row : settings.table()) {
        if (arguments.has(row.name)) {
            settings.set_words(row, arguments.values(row.name));
        }
    }
}

/// The scene decides which flags there are, so a first pass takes those of every scene, to find it.
Arguments find_scene_words(const Command& command, const Words& words) {
    Usage any = full_usage(command, nullptr);
    for (const Scene* scene : all_scenes()) {
        for (const Setting& row : *scene->table) {
            if (std::none_of(any.flags.begin(), any.flags.end(),
                             [&](const Flag& flag) { return flag.name == row.name; })) {
                any.flags.push_back(flag_of(row, ""));
            }
        }
    }
    for (Flag& flag : any.flags) {
        flag.required = false;
    }
    any.flags.push_back({.name = "help"});
    return parse_arguments(any, words);
}

void override_by_flags(SavedRun& saved, const Command& command, const Arguments& arguments) {
    Settings settings = saved.settings;
    if (arguments.has("preset")) {
        settings.assign(saved.scene->preset(arguments.value("preset")).settings);
    }
    if (arguments.has("time") || arguments.has("frames")) {
        end_at(settings, std::nullopt);
    }
    apply_flags(settings, arguments);
    if (const std::optional<CodeSettings>& code = saved.scene->code; code && !arguments.has(code->panes.front().text)) {
        read_code_file(*saved.scene, settings);
    }
    if (const std::optional<Duration> end = settings.as<FrameOptions>().time;
        command.goes_on_from_state && end > saved.time) {
        end_at(saved.settings, end);
    }
    saved.change_settings(settings);
    if (arguments.has("state")) {
        saved.state = about("--state", [&] { return state_in_word(arguments.value("state")); });
    }
    for (const Setting& row : settings.table()) {
        // A file that a flag names is taken as it is now.
        for (const std::string& word : arguments.values(row.name)) {
            saved.hashes.erase(row.kind == Kind::list ? word.substr(0, word.rfind(separator_of(row))) : word);
        }
    }
    about(arguments.value("from"), [&] { locate_files(saved, arguments.value("from")); });
}

/// Those of the screenshot that --from names, or else one of the scene at its defaults.
std::vector<SavedRun> runs_named(const Command& command, const Arguments& arguments) {
    const Scene* scene = arguments.operands.empty() ? nullptr : &find_scene(arguments.operands[0]);
    if (!arguments.has("from")) {
        scene = scene == nullptr ? all_scenes().front() : scene;
        return {{scene, scene->defaults()}};
    }
    const std::string picture = arguments.value("from");
    const Image image = read_image(picture);
    std::vector<SavedRun> runs = about(picture, [&] { return parse_saved_runs(image.saved_runs, find_scene); });
    if (scene != nullptr && scene != runs[0].scene) {
        fail("{}: is a picture of {}, not of {}", picture, runs[0].scene->name, scene->name);
    }
    if (runs.size() > 1 && command.usage.name != "show") {
        fail("{}: is a comparison of two runs, which only `framelab show --from` opens", picture);
    }
    return runs;
}

} // namespace

Call scene_call(const Command& command, const Words& words) {
    std::vector<SavedRun> runs = runs_named(command, find_scene_words(command, words));
    const Scene& scene = *runs.front().scene;
    const Arguments arguments = parse_arguments(full_usage(command, &scene), words);
    if (arguments.has("time") && arguments.has("frames")) {
        fail("--time and --frames both say how long to run; give one");
    }
    for (SavedRun& saved : runs) {
        override_by_flags(saved, command, arguments);
    }
    Call call{arguments, runs.front().settings, &scene, runs, Settings(std::make_shared<const Table>(command.options))};
    apply_flags(call.options, arguments);
    return call;
}

Path Call::output(const std::string& flag, const Words& endings) const {
    Path path = arguments.value(flag);
    // These are read later. Noting them now refuses the output before any work is done.
    for (const std::string& input : scene == nullptr ? arguments.operands : settings.files()) {
        note_input(input);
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
        fail("{}: a {} file cannot be written here; end the name in {}", output.string(), ending, endings.front());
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

Usage full_usage(const Command& command, const Scene* scene) {
    Usage usage = command.usage;
    for (const Setting& row : command.options) {
        usage.flags.push_back(flag_of(row, "Options"));
    }
    usage.flags.push_back({.name = "json", .help = "One JSON object on standard output, in place of the summary"});
    if (command.runs_scene) {
        Words presets;
        for (const Preset& preset : scene == nullptr ? std::vector<Preset>() : scene->presets) {
            presets.push_back(preset.name);
        }
        usage.operands = "[SCENE]";
        usage.most_operands = 1;
        usage.flags.push_back({.name = "preset",
                               .value = presets.empty() ? "NAME" : join(presets, "|"),
                               .help = "A named set of settings; other flags override it"});
        usage.flags.push_back(
            {.name = "from",
             .value = "SHOT.png",
             .help = "Takes the scene, its settings and its time from a screenshot; other flags override them"});
        usage.flags.push_back({.name = "state",
                               .value = "WORD",
                               .help = "Starts at a moment that the settings alone do not lead to. \"Copy as command\" "
                                       "and \"Copy link\" write it"});
    }
    for (const Setting& row : scene == nullptr ? command.settings : *scene->table) {
        const std::string group = row.common ? "Settings of every scene" : "Settings";
        usage.flags.push_back(flag_of(row, scene == nullptr || row.common ? group : group + " of " + scene->name));
    }
    return usage;
}

Exit run_command(const Command& command, const Words& given) {
    Words words = given;
    std::replace(words.begin(), words.end(), std::string("-h"), std::string("--help"));
    const bool wants_help = std::find(words.begin(), words.end(), "--help") != words.end();
    if (!command.runs_scene) {
        if (wants_help) {
            print_text(help_text(full_usage(command, nullptr)));
            return Exit::success;
        }
        Call call{parse_arguments(full_usage(command, nullptr), words),
                  Settings(std::make_shared<const Table>(command.settings))};
        apply_flags(call.settings, call.arguments);
        return command.run(call);
    }

    if (wants_help) {
        const Arguments first = find_scene_words(command, words);
        print_text(help_text(full_usage(command, runs_named(command, first).front().scene)));
        return Exit::success;
    }
    return command.run(scene_call(command, words));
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
