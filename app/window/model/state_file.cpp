#include "window/model/state_file.hpp"

#include "core/error.hpp"
#include "core/text.hpp"
#include "platform/output_file.hpp"
#include "scenes/catalog.hpp"

#include <nlohmann/json.hpp>

namespace framelab {
namespace {

constexpr int state_file_version = 1;

StoredWindow stored_window_from(const Json& json) {
    const Scene& scene = find_scene(json.at("scene").get<std::string>());
    StoredWindow stored{SavedRun{&scene, settings_from_json(scene, json.at("settings"))}};
    if (scene.code) {
        stored.last_run->settings.assign({{scene.code->file, percent_decoded(json.at("code_file"))},
                                          {scene.code->panes.front().saved, json.value("code_saved", "")}});
    }
    stored.unchosen = json.value("unchosen", stored.unchosen);
    stored.notebook.read(json.at("typed"));
    return stored;
}

/// The file's JSON, once all of it is known to be sound.
Json checked_json(const Path& path) {
    std::string cause = "is damaged";
    try {
        Json json = parse_shallow(InputFile(path).text());
        if (json.at("version") == state_file_version) {
            static_cast<void>(stored_window_from(json));
            return json;
        }
        cause = "is from another version of framelab";
    } catch (const Json::exception&) {
    } catch (const Error&) {
    }
    Path aside;
    for (int number = 1; aside.empty() || exists(aside); ++number) {
        aside = fmt::format("{}.unread-{}", path.string(), number);
    }
    rename(path, aside);
    fail("The window's stored state {}, so it was set aside as {}", cause, aside.string());
}

} // namespace

StoredWindow read_state_file(const Path& path) {
    return exists(path) ? stored_window_from(checked_json(path)) : StoredWindow{};
}

void write_state_file(const Path& path, const SavedRun& last_run, const std::set<std::string>& unchosen,
                      Notebook& notebook) {
    const std::optional<CodeSettings>& code = last_run.scene->code;
    Json typed = Json::object();
    try {
        typed = exists(path) ? checked_json(path).at("typed") : typed;
    } catch (const Error&) {
        // It has been set aside, and a new one takes its place.
    }
    const Json json{{"version", state_file_version},
                    {"scene", last_run.scene->name},
                    {"settings", json_of_settings(last_run.settings)},
                    {"unchosen", unchosen},
                    {"code_file", code ? escaped_for_json(last_run.settings.text(code->file)) : ""},
                    {"typed", notebook.merged_into(typed)},
                    {"code_saved", code ? last_run.settings.text(code->panes.front().saved) : ""}};
    create_directories(path.parent_path());
    OutputFile file(path);
    file.write(json.dump(1) + '\n');
    file.commit();
}

} // namespace framelab
