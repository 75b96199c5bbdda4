#include "engine/cli/run_words.hpp"

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "engine/image/image.hpp"
#include "engine/platform/system.hpp"

#include <algorithm>

namespace framelab {
namespace {

void find_in_folder(const Path& folder, const Setting& row, std::string& value) {
    if (row.is_written_to) {
        fail("--{} names a place to write to, which only a command line may do", row.name);
    }
    if (value.empty() || (row.kind == Kind::list ? row.parts.front() : row).kind != Kind::path) {
        return;
    }
    value = (folder / value).string();
    // Reading a pipe or a device might never end.
    if (std::error_code missing; row.kind == Kind::path && !std::filesystem::is_regular_file(value, missing)) {
        fail("--{}: there is no file {}", row.name, value);
    }
}

Arguments parse_in_folder(const RunSyntax& syntax, const Usage& usage, const Words& words, Table rows) {
    Arguments arguments = parse_arguments(syntax.catalog, usage, words);
    rows.push_back({.name = "from", .kind = Kind::path});
    for (const Setting& row : rows) {
        if (syntax.folder && arguments.has(row.name)) {
            for (std::string& value : arguments.flags[row.name]) {
                find_in_folder(*syntax.folder, row, value);
            }
        }
    }
    return arguments;
}

/// The scene decides which flags there are, so a first pass takes those of every scene, to find it.
Arguments find_scene_words(const RunSyntax& syntax, const Words& words) {
    Usage any = syntax.usage_for(nullptr);
    for (const Scene& scene : syntax.catalog.scenes()) {
        for (const Setting& row : *scene.table) {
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
    return parse_in_folder(syntax, any, words, {});
}

void override_by_flags(SavedRun& saved, const RunSyntax& syntax, const Arguments& arguments) {
    Settings settings = saved.settings;
    if (arguments.has("preset")) {
        settings.assign(saved.scene->preset(arguments.value("preset")).settings);
    }
    if (arguments.has("time") || arguments.has("frames")) {
        end_at(settings, std::nullopt);
    }
    apply_flags(settings, arguments);
    const bool is_command_line = !syntax.folder && !is_in_browser;
    for (const CodeSettings::Pane& pane : saved.scene->panes()) {
        // A later pane may be hidden, and its text would go into the reader's links unseen.
        if (const Path file = settings.text(pane.file);
            syntax.folder && &pane != saved.scene->panes().data() && !file.empty()) {
            const Path inside = std::filesystem::relative(absolute(file), absolute(*syntax.folder / "."));
            if (inside.empty() || *inside.begin() == ".." || extension_of(inside) != ".lua") {
                fail("--{}: must be a .lua file in the lecture's folder", pane.file);
            }
        }
        if (!arguments.has(pane.text)) {
            read_code_file(pane, settings);
        }
        if (!is_command_line) {
            // Ctrl+S writes to the code file, so someone else's words must not choose one.
            settings.assign({{pane.file, ""}, {pane.saved, Code{{}, settings.text(pane.text)}.hash()}});
        }
    }
    if (const std::optional<CodeSettings>& code = saved.scene->code;
        code && is_command_line && arguments.has(code->exercise.front().first) && settings.matches(code->exercise)) {
        code->check_exercise(settings);
    }
    if (const std::optional<Duration> end = settings.as<FrameOptions>().time;
        syntax.goes_on_from_state && end > saved.time) {
        end_at(saved.settings, end);
    }
    saved.change_settings(settings);
    if (arguments.has("state")) {
        saved.state = with_context("--state", [&] { return state_in_word(arguments.value("state")); });
    }
    for (const Setting& row : settings.table()) {
        // A file that a flag names is taken as it is now.
        for (const std::string& word : arguments.values(row.name)) {
            saved.hashes.erase(row.kind == Kind::list ? word.substr(0, word.rfind(separator_of(row))) : word);
        }
    }
    with_context(arguments.value("from"), [&] { locate_files(saved, arguments.value("from")); });
}

/// Those of the screenshot that --from names, or else one of the scene at its defaults.
std::vector<SavedRun> runs_named(const RunSyntax& syntax, const Arguments& arguments) {
    const Scene* scene = arguments.operands.empty() ? nullptr : &syntax.catalog.scene(arguments.operands[0]);
    if (!arguments.has("from")) {
        scene = scene == nullptr ? &syntax.catalog.default_scene() : scene;
        return {{scene, scene->defaults()}};
    }
    const std::string picture = arguments.value("from");
    const Image image = read_image(picture);
    std::vector<SavedRun> runs =
        with_context(picture, [&] { return parse_saved_runs(image.saved_runs, syntax.catalog); });
    if (scene != nullptr && scene != runs[0].scene) {
        fail("{}: is a picture of {}, not of {}", picture, runs[0].scene->name, scene->name);
    }
    if (runs.size() > 1 && !syntax.takes_comparison) {
        fail("{}: is a comparison of two runs, which only `framelab show --from` opens", picture);
    }
    return runs;
}

} // namespace

Usage RunSyntax::usage_for(const Scene* scene) const {
    Usage full = usage;
    Words presets;
    for (const Preset& preset : scene == nullptr ? std::vector<Preset>() : scene->presets) {
        presets.push_back(preset.name);
    }
    full.operands = "[SCENE]";
    full.most_operands = 1;
    full.flags.push_back({.name = "preset",
                          .value = presets.empty() ? "NAME" : join(presets, "|"),
                          .help = "A named set of settings; other flags override it"});
    full.flags.push_back(
        {.name = "from",
         .value = "SHOT.png",
         .help = "Takes the scene, its settings and its time from a screenshot; other flags override them"});
    if (takes_state) {
        full.flags.push_back({.name = "state",
                              .value = "WORD",
                              .help = "Starts at a moment that the settings alone do not lead to. \"Copy command\" "
                                      "and \"Copy link\" write it"});
    }

    if (scene != nullptr) {
        for (const Setting& row : *scene->table) {
            if (row.has_flag) {
                full.flags.push_back(flag_of(row, "Settings of " + (row.common ? "every scene" : scene->name)));
            }
        }
    }
    return full;
}

const Scene& RunSyntax::scene_in(const Words& words) const {
    return *runs_named(*this, find_scene_words(*this, words)).front().scene;
}

RunWords parse_run_words(const RunSyntax& syntax, const Words& words) {
    std::vector<SavedRun> runs = runs_named(syntax, find_scene_words(syntax, words));
    const Scene* scene = runs.front().scene;
    const Arguments arguments = parse_in_folder(syntax, syntax.usage_for(scene), words, *scene->table);
    if (arguments.has("time") && arguments.has("frames")) {
        fail("--time and --frames both say how long to run; give one");
    }
    for (SavedRun& saved : runs) {
        override_by_flags(saved, syntax, arguments);
    }
    return {arguments, runs};
}

void add_demonstration(SavedRun& run, const Arguments& arguments) {
    for (const auto& [name, text] : run.scene->demonstration) {
        if (!arguments.has("preset") && !arguments.has("hitch") && !arguments.has("trace") && !arguments.has(name)) {
            run.settings.assign({{name, text}});
        }
    }
}

} // namespace framelab
