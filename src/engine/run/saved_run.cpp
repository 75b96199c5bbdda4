#include "engine/run/saved_run.hpp"

#include "engine/core/error.hpp"
#include "engine/core/limits.hpp"
#include "engine/core/packing.hpp"
#include "engine/core/text.hpp"
#include "engine/run/archive.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

namespace framelab {
namespace {

constexpr std::string_view state_word_prefix = "1."; ///< its format's version

Json json_of_words(const Setting& row, std::vector<std::string> words) {
    std::transform(words.begin(), words.end(), words.begin(), escaped_for_json);
    return row.kind == Kind::list ? Json(words) : Json(words.front());
}

void assign_from_json(Settings& settings, const Json& json, bool (*is_taken)(const Setting&)) {
    for (const auto& item : json.items()) {
        auto words = reading_json("--" + item.key(), [&] {
            return item.value().is_array() ? item.value().get<std::vector<std::string>>()
                                           : std::vector{item.value().get<std::string>()};
        });
        std::transform(words.begin(), words.end(), words.begin(), percent_decoded);
        if (settings.has(item.key()) && is_taken(settings.row(item.key()))) {
            settings.set_words(settings.row(item.key()), words);
        }
    }
}

Json json_of_settings(const Settings& settings) {
    Json json = Json::object();
    for (const Setting& row : settings.table()) {
        if (row.stored) {
            json[row.name] = json_of_words(row, settings.words(row));
        }
    }
    return json;
}

Settings settings_from_json(const Scene& scene, const Json& json) {
    Settings settings = scene.defaults();
    settings.assign(scene.older_defaults);
    assign_from_json(settings, json, [](const Setting& row) { return row.stored; });
    // A variable screen that was stored without this setting did not double frames.
    if (!json.contains("frame-doubling") && settings.as<PresentConfig>().present == PresentMode::vrr) {
        settings.set(&PresentConfig::doubling, FrameDoubling::off);
    }
    return settings;
}

Json json_of(const SavedRun& saved) {
    Json files = Json::array();
    for (const auto& [name, hash] : saved.hashes) {
        files.push_back({{"name", escaped_for_json(name)}, {"xxh3", hash}});
    }
    Json json{{"scene", saved.scene->name},
              {"time_ns", saved.time.count()},
              {"settings", json_of_settings(saved.settings)},
              {"files", files}};
    if (!saved.state.empty()) {
        json["state"] = Json::parse(saved.state);
    }
    if (!saved.view.empty()) {
        json["view"] = Json::parse(saved.view);
    }
    return json;
}

SavedRun saved_run_from(Json json, const Catalog& catalog) {
    const Scene& scene = stored_scene(json, catalog);
    SavedRun saved{&scene, settings_from_json(scene, json.at("settings"))};
    reading_json("time_ns", [&] { Archive(json, Archive::Direction::read)["time_ns"].value(saved.time); });
    for (const Json& file : json.at("files")) {
        saved.hashes[percent_decoded(file.at("name").get<std::string>())] = file.at("xxh3").get<std::string>();
    }
    for (const std::string& file : saved.settings.files()) {
        if (!saved.hashes.contains(file)) {
            fail("its settings are damaged: they name {} without its hash", file);
        }
    }
    if (json.contains("state")) {
        saved.state = to_text(json["state"]);
    }
    saved.view = json.contains("view") ? to_text(json["view"]) : "";
    return saved;
}

} // namespace

const Scene& stored_scene(const Json& run, const Catalog& catalog) {
    const Scene& scene =
        catalog.scene(reading_json("the scene's name", [&] { return run.at("scene").get<std::string>(); }));
    const Settings known = scene.defaults();
    for (const auto& item : run.at("settings").items()) {
        if (const std::string value = to_text(item.value());
            !known.has(item.key()) && value != R"("")" && value != R"("auto")") {
            fail("there is no setting '{}'{}", item.key(), catalog.module_hint());
        }
    }
    return scene;
}

Json json_to_resume(const Setting& row, std::vector<std::string> words) {
    for (std::string& word : words) {
        if (!word.empty() && (row.kind == Kind::list ? row.parts.front() : row).kind == Kind::path) {
            word = std::filesystem::absolute(word).generic_string();
        }
    }
    return json_of_words(row, words);
}

Json json_to_resume(const Settings& settings) {
    Json json = Json::object();
    for (const Setting& row : settings.table()) {
        if (!row.is_written_to) {
            json[row.name] = json_to_resume(row, settings.words(row));
        }
    }
    return json;
}

Settings settings_to_resume(Settings settings, const Json& json) {
    assign_from_json(settings, json, [](const Setting& row) { return !row.is_written_to; });
    return settings;
}

void SavedRun::change_settings(const Settings& changed) {
    for (const Setting* row : changed.differences(settings)) {
        if (row->stored && row->effect >= Effect::motion) {
            state.clear();
        }
    }
    settings = changed;
}

SavedRun saved_run_of(const Run& run, bool with_state) {
    SavedRun saved{.scene = &run.scene(),
                   .settings = run.settings(),
                   .time = run.frame().time,
                   .state = with_state ? to_text(run.state()) : ""};
    for (const auto& [name, hash] : run.file_hashes()) {
        const std::string full_name = std::filesystem::absolute(name).generic_string();
        saved.settings.rename_file(name, full_name);
        saved.hashes[full_name] = *hash;
    }
    for (std::size_t pane = 0; const ShownCode& code : run.simulation().code()) {
        saved.settings.assign({{run.scene().code.value().panes.at(pane++).fallback, code.error ? code.running : ""}});
    }
    return saved;
}

std::string print_saved_runs(const std::vector<SavedRun>& saved_runs) {
    Json runs = Json::array();
    for (const SavedRun& saved : saved_runs) {
        runs.push_back(json_of(saved));
    }
    return to_text({{"version", saved_run_version}, {"runs", runs}});
}

std::vector<SavedRun> parse_saved_runs(const std::string& text, const Catalog& catalog) {
    if (text.empty()) {
        fail("has no framelab settings in it; only a PNG that framelab saved of a scene does, and editors may strip "
             "them");
    }
    return reading_json("their JSON", [&] {
        const Json json = parse_shallow(text);
        if (const auto version = json.at("version").get<double>(); version > saved_run_version) {
            fail("its settings are in a newer format, version {}, and this framelab reads up to {}; update it", version,
                 saved_run_version);
        }
        std::vector<SavedRun> saved_runs;
        for (const Json& run : json.at("runs")) {
            saved_runs.push_back(saved_run_from(run, catalog));
        }
        if (saved_runs.empty() || saved_runs.size() > 2 || saved_runs.front().scene != saved_runs.back().scene) {
            fail("its settings are damaged: they must hold one or two runs of one scene");
        }
        return saved_runs;
    });
}

void locate_files(SavedRun& saved, const Path& picture) {
    for (const std::string& name : saved.settings.files()) {
        const auto stored = saved.hashes.find(name);
        if (stored == saved.hashes.end()) {
            continue;
        }
        std::optional<Path> found;
        bool changed = false;
        for (const Path& candidate : {picture.parent_path() / Path(name).filename(), Path(name)}) {
            if (std::error_code missing; is_regular_file(candidate, missing)) {
                const bool same =
                    with_context(candidate.string(), [&] { return hash_of_file(candidate); }) == stored->second;
                found = same ? candidate : found;
                changed = true;
            }
        }
        if (!found) {
            fail("was made with {}, which {}; put the original beside the picture, or name a file by its flag", name,
                 changed ? "has changed since" : "is missing");
        }
        saved.settings.rename_file(name, found->string());
    }
}

void restore_state(Run& run, const std::string& state) {
    reading_json("the stored state", [&] { run.restore(parse_shallow(state)); });
}

std::string command_words(const SavedRun& saved) {
    std::string text = saved.scene->name;
    for (const Setting* row : saved.settings.differences(saved.scene->defaults())) {
        for (const std::string& word : row->stored ? saved.settings.words(*row) : std::vector<std::string>()) {
            // After a space, a value that starts with dashes, as a Lua comment does, would be taken for a flag.
            text += fmt::format(" --{}{}{}", row->name, word.starts_with("--") ? '=' : ' ', shell_quoted(word));
        }
    }
    if (saved.state.empty()) {
        return text;
    }
    const std::string word = packed(saved.state);
    if (word.size() > limits::max_state_word || saved.state.size() > limits::max_state_bytes) {
        fail("This moment is too large for a link or a command; a screenshot can hold it");
    }
    return fmt::format("{} --state {}{}", text, state_word_prefix, word);
}

std::string state_in_word(std::string_view word) {
    if (!word.starts_with(state_word_prefix)) {
        fail("is damaged, or from a newer framelab");
    }
    return unpacked(word.substr(state_word_prefix.size()), limits::max_state_bytes);
}

} // namespace framelab
