#include "run/recipe.hpp"

#include "core/text.hpp"
#include "run/stored_state.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

namespace framelab {
namespace {

constexpr int deepest_recipe = 16;

// JSON holds only UTF-8, and a file's name may be any bytes, so stored text has its other bytes as %XX.
std::string escaped(const std::string& text) {
    const bool valid = Json::parse(to_text(text)) == text;
    std::string result;
    for (const char c : text) {
        const auto byte = static_cast<unsigned char>(c);
        result += c == '%' || (!valid && byte >= 0x80) ? fmt::format("%{:02X}", byte) : std::string(1, c);
    }
    return result;
}

Json json_of(const Recipe& recipe) {
    Json settings = Json::object();
    for (const Setting& row : recipe.settings.table()) {
        std::vector<std::string> words = recipe.settings.words(row);
        std::transform(words.begin(), words.end(), words.begin(), escaped);
        if (row.stored) {
            settings[row.name] = row.kind == Kind::list ? Json(words) : Json(words.front());
        }
    }
    Json files = Json::array();
    for (const auto& [name, hash] : recipe.hashes) {
        files.push_back({{"name", escaped(name)}, {"xxh3", hash}});
    }
    Json json{{"scene", recipe.scene->name}, {"time_ns", recipe.time}, {"settings", settings}, {"files", files}};
    if (!recipe.state.empty()) {
        json["state"] = Json::parse(recipe.state);
    }
    return json;
}

/// The library's words, without the name of its exception.
template <typename Work>
auto reading_json(std::string_view part, const Work& work) {
    try {
        return work();
    } catch (const Json::exception& error) {
        const std::string_view cause = error.what();
        fail("its settings are damaged, in {}: {}", part, cause.substr(cause.find("] ") + 2));
    }
}

Recipe recipe_from(const Json& json, SceneFinder find_scene) {
    const Scene& scene =
        find_scene(reading_json("the scene's name", [&] { return json.at("scene").get<std::string>(); }));
    Recipe recipe{.scene = &scene, .settings = scene.defaults(), .time = reading_json("time_ns", [&] {
                                                                     return json.at("time_ns").get<Duration>();
                                                                 })};
    for (const Setting& row : *scene.table) {
        if (!row.if_not_stored.empty()) {
            recipe.settings.set(row, row.if_not_stored);
        }
    }
    for (const auto& item : json.at("settings").items()) {
        auto words = reading_json("--" + item.key(), [&] {
            return item.value().is_array() ? item.value().get<std::vector<std::string>>()
                                           : std::vector{item.value().get<std::string>()};
        });
        std::transform(words.begin(), words.end(), words.begin(), percent_decoded);
        if (const Setting& row = recipe.settings.row(item.key()); row.stored) {
            recipe.settings.set_words(row, words);
        }
    }
    for (const Json& file : json.at("files")) {
        recipe.hashes[percent_decoded(file.at("name").get<std::string>())] = file.at("xxh3").get<std::string>();
    }
    for (const std::string& file : recipe.settings.files()) {
        if (!recipe.hashes.contains(file)) {
            fail("its settings are damaged: they name {} without its hash", file);
        }
    }
    if (json.contains("state")) {
        recipe.state = to_text(json["state"]);
    }
    return recipe;
}

} // namespace

Recipe recipe_of(const Run& run, bool with_state) {
    Recipe recipe{.scene = &run.scene(),
                  .settings = run.settings(),
                  .time = run.frame().time,
                  .state = with_state ? to_text(run.state()) : ""};
    for (const auto& [name, hash] : run.file_hashes()) {
        const std::string full_name = std::filesystem::absolute(name).string();
        recipe.settings.rename_file(name, full_name);
        recipe.hashes[full_name] = *hash;
    }
    return recipe;
}

std::string print_recipes(const std::vector<Recipe>& recipes) {
    Json runs = Json::array();
    for (const Recipe& recipe : recipes) {
        runs.push_back(json_of(recipe));
    }
    return to_text({{"version", recipe_version}, {"runs", runs}});
}

std::vector<Recipe> parse_recipes(const std::string& text, SceneFinder find_scene) {
    if (text.empty()) {
        fail("has no framelab settings in it; only a PNG that framelab saved of a scene does, and editors may strip "
             "them");
    }
    return reading_json("their JSON", [&] {
        const Json json = Json::parse(text, [](int depth, Json::parse_event_t /*event*/, Json& /*parsed*/) {
            if (depth > deepest_recipe) {
                fail("its settings are damaged: they nest too deeply");
            }
            return true;
        });
        if (const std::int64_t version = stored_count(json.at("version")); version > recipe_version) {
            fail("its settings are in a newer format, version {}, and this framelab reads up to {}; update it", version,
                 recipe_version);
        }
        std::vector<Recipe> recipes;
        for (const Json& run : json.at("runs")) {
            recipes.push_back(recipe_from(run, find_scene));
        }
        if (recipes.empty() || recipes.size() > 2 || recipes.front().scene != recipes.back().scene) {
            fail("its settings are damaged: they must hold one or two runs of one scene");
        }
        return recipes;
    });
}

void locate_files(Recipe& recipe, const Path& picture) {
    for (const std::string& name : recipe.settings.files()) {
        const auto stored = recipe.hashes.find(name);
        if (stored == recipe.hashes.end()) {
            continue;
        }
        std::optional<Path> found;
        bool changed = false;
        for (const Path& candidate : {picture.parent_path() / Path(name).filename(), Path(name)}) {
            if (std::error_code missing; is_regular_file(candidate, missing)) {
                const bool same = about(candidate.string(), [&] { return hash_of_file(candidate); }) == stored->second;
                found = same ? candidate : found;
                changed = true;
            }
        }
        if (!found) {
            fail("was made with {}, which {}; put the original beside the picture, or name a file by its flag", name,
                 changed ? "has changed since" : "is missing");
        }
        recipe.settings.rename_file(name, found->string());
    }
}

void restore_state(Run& run, const std::string& state) {
    reading_json("the stored state", [&] { run.restore(Json::parse(state)); });
}

std::string command_words(const Scene& scene, const Settings& settings) {
    std::string text = scene.name;
    for (const Setting* row : settings.differences(scene.defaults())) {
        for (const std::string& word : row->load == nullptr ? settings.words(*row) : std::vector<std::string>()) {
            text += fmt::format(" --{} {}", row->name, shell_quoted(word));
        }
    }
    return text;
}

} // namespace framelab
