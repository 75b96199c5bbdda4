#include "window/model/state_file.hpp"

#include "catalog.hpp"
#include "engine/core/text.hpp"
#include "engine/platform/output_file.hpp"
#include "engine/run/archive.hpp"

namespace framelab {
namespace {

constexpr int state_file_version = 2;

/// All of a playback but its sides.
struct Outline {
    Arrangement arrangement{};
    bool paused = false;
    bool keeps_size = false;
    Duration time{};
    TimeRange loop{};
    std::vector<Episode> hitches{};

    void archive(const Archive& stored) {
        std::int64_t stop = arrangement.stop ? static_cast<std::int64_t>(*arrangement.stop) : -1;
        bool edits_b = arrangement.edited_side == 1;
        stored["play"].values(paused, time, loop.from, loop.to);
        stored["shown"].values(edits_b, stop, arrangement.shows_page, arrangement.is_trial, keeps_size);
        stored["hitches"].list(hitches, [](const Archive& item, Episode& each) { item.values(each.at, each.length); });
        arrangement.look.archive(stored["view"]);
        arrangement.stop = stop < 0 ? std::nullopt : std::optional<std::size_t>(stop);
        arrangement.edited_side = edits_b ? 1 : 0;
    }
};

Json json_of(const std::vector<Playback>& playbacks, std::int64_t most_frames) {
    Json all = Json::array();
    for (const Playback& playback : playbacks) {
        const Session& session = playback.session();
        if (std::ranges::any_of(session.sides(),
                                [](const Side& side) { return side.picture && !side.picture->is_file; })) {
            break;
        }
        Json& json = all.emplace_back(Json{{"suggestion", session.arrangement.suggestion}});
        Outline{session.arrangement,
                playback.is_paused(),
                session.keeps_size,
                session.time(),
                playback.looped().value_or(TimeRange{}),
                session.hitches()}
            .archive({json, Archive::Direction::write});
        for (const auto& [journal, picture] : session.sides()) {
            const Run& run = journal.run();
            Json& side = json["sides"].emplace_back(Json{{"scene", run.scene().name},
                                                         {"settings", json_to_resume(run.settings())},
                                                         {"journal", journal.json(most_frames)}});
            for (const auto& [file, hash] : saved_run_of(run, false).hashes) {
                side["files"][escaped_for_json(file)] = hash;
            }
            if (picture) {
                side["picture"] = escaped_for_json(absolute(picture->path).string());
            }
        }
    }
    return all;
}

/// Its sides from their start.
SessionDesc desc_from(const Json& json) {
    SessionDesc desc{.sides = {}, .may_lose_files = true};
    for (const Json& side : json.at("sides")) {
        const Scene& scene = stored_scene(side, app_catalog());
        desc.sides.push_back({{&scene, settings_to_resume(scene.defaults(), side.at("settings"))}});
    }
    if (desc.sides.empty() || desc.sides.size() > 2 || desc.sides[0].run.scene != desc.sides.back().run.scene) {
        fail("it must hold one or two runs of one scene");
    }
    return desc;
}

Playback playback_from(Json json, const Loader& loader, std::vector<std::string>& complaints) {
    SessionDesc desc = desc_from(json);
    Outline outline;
    if (json.contains("play")) {
        outline.archive({json, Archive::Direction::read});
        outline.arrangement.suggestion = json.at("suggestion");
        outline.arrangement.edited_side %= desc.sides.size();
        outline.arrangement.is_trial &= desc.is_comparison();
    }
    for (std::size_t i = 0; i < desc.sides.size(); ++i) {
        try {
            if (const Json& side = json["sides"][i]; side.contains("picture")) {
                desc.sides[i].picture = read_picture_file(app_catalog(), percent_decoded(side["picture"]));
                // Of two pictures, the first was scaled to fit the second.
                desc.sides[0].picture = scaled_to_fit(desc.sides[0].picture, desc.sides[i].picture->image.size);
            }
        } catch (const Error& error) {
            complaints.push_back(fmt::format("{}; the rest is opened without it", error.what()));
        }
    }
    std::vector<Side> sides;
    try {
        for (const Json& side : json["sides"]) {
            for (const auto& [name, hash] : side.value("files", std::map<std::string, std::string>())) {
                if (const std::string file = percent_decoded(name);
                    !exists(Path(file)) || with_context(file, [&] { return hash_of_file(file); }) != hash) {
                    fail("{} has changed or is gone", file);
                }
            }
        }
        for (std::size_t i = 0; i < desc.sides.size() && json.contains("play"); ++i) {
            sides.push_back({Journal::from_json(*desc.sides[i].run.scene, json["sides"][i].at("journal"), loader),
                             desc.sides[i].picture});
        }
    } catch (const Error& error) {
        complaints.push_back(fmt::format("{}, so the run starts again", error.what()));
    }
    if (sides.size() < desc.sides.size()) {
        desc.arrangement = outline.arrangement;
        desc.paused = outline.paused;
        const LoadedState loaded = load_session(desc, loader);
        complaints.insert(complaints.end(), loaded.complaints.begin(), loaded.complaints.end());
        return loaded.state.playbacks[0];
    }
    Session session(std::move(sides), outline.arrangement, outline.hitches);
    session.keeps_size = outline.keeps_size;
    session.play_until(std::min(outline.time, session.time() + session.planned_length().value_or(0ns) + 1s));
    return {std::move(session), outline.paused, outline.loop};
}

/// Version 1 has only the settings of one run.
Json upgraded(const Json& old) {
    Json settings = old.at("settings");
    settings["code"] = old.value("code_file", "");
    for (const char* name : {"time", "frames"}) {
        settings.erase(name);
    }
    const Json side{{"scene", old.at("scene")}, {"settings", settings}};
    const Json window{{"playbacks", Json::array({{{"sides", Json::array({side})}}})},
                      {"unchosen", old.value("unchosen", Json::array())}};
    return {{"version", state_file_version}, {"typed", old.at("typed")}, {"window", window}};
}

/// Where this build keeps its window in the file. A window that needs a module that it lacks stays as it is.
std::string window_key(const Json& file) {
    const auto check_scenes = [](const Json& playback) {
        for (const Json& side : playback.at("sides")) {
            static_cast<void>(stored_scene(side, app_catalog()));
        }
    };
    try {
        const Json& window = file.at("window");
        std::ranges::for_each(window.at("playbacks"), check_scenes);
        std::ranges::for_each(window.value("/lecture/origin"_json_pointer, Json::array()), check_scenes);
    } catch (const Error&) {
        return modules_left_out().empty() ? throw : fmt::format("window without {}", modules_left_out());
    }
    return "window";
}

/// The file's JSON, once its typed code and its first run are known to be sound.
Json checked_json(const Path& path) {
    std::string cause = "is damaged";
    try {
        Json json = parse_shallow(InputFile(path).text());
        json = json.at("version") == 1 ? upgraded(json) : json;
        if (json["version"] == state_file_version) {
            Notebook().read(json.at("typed"));
            if (const std::string key = window_key(json); json.contains(key)) {
                desc_from(json[key].at("playbacks").at(0));
            }
            return json;
        }
        cause = "is from another version of framelab";
    } catch (const Json::exception&) {
    } catch (const Error&) {
    }
    set_state_file_aside(path, cause);
}

} // namespace

std::string print_window_state(const WindowState& state, const std::vector<std::string>& unchosen,
                               std::int64_t most_frames) {
    Json json{{"playbacks", json_of(state.playbacks, most_frames)},
              {"presenting", state.presenting},
              {"presents_in_window", state.presents_in_window},
              {"unchosen", unchosen}};
    if (const std::optional<OpenLecture>& lecture = state.lecture) {
        const Path& file = lecture->content->file;
        json["lecture"] = {{"file", escaped_for_json(file.empty() ? "" : absolute(file).string())},
                           {"text", lecture->content->text},
                           {"stop", lecture->place},
                           {"displaced", lecture->displaced},
                           {"origin", json_of(lecture->origin, most_frames)}};
    }
    return to_text(json);
}

LoadedState load_window_state(const std::string& stored, const Loader& loader) {
    return with_context("The window's stored state", [&] {
        return reading_json("its JSON", [&] {
            const Json json = parse_shallow(stored);
            LoadedState loaded{.state = {.presenting = json.value("presenting", false),
                                         .presents_in_window = json.value("presents_in_window", false)},
                               .unchosen = json.at("unchosen")};
            const auto playbacks_from = [&](const Json& list) {
                std::vector<Playback> playbacks;
                for (const Json& each : list) {
                    playbacks.push_back(playback_from(each, loader, loaded.complaints));
                }
                if (!playbacks.empty() && playbacks[0].session().is_comparison()) {
                    fail("it has no single run under its comparison");
                }
                return playbacks;
            };
            loaded.state.playbacks = playbacks_from(json.at("playbacks"));
            if (const Json lecture = json.value("lecture", Json()); !lecture.is_null()) {
                const auto content = std::make_shared<const Lecture>(
                    parse_lecture(app_catalog(), lecture.at("text").get<std::string>(),
                                  percent_decoded(lecture.at("file")), FaultyStops::kept));
                loaded.state.lecture = {content,
                                        std::min(lecture.at("stop").get<std::size_t>(), content->stops.size() - 1),
                                        lecture.at("displaced"), playbacks_from(lecture.at("origin"))};
            }
            return loaded;
        });
    });
}

void set_state_file_aside(const Path& path, std::string_view cause) {
    Path aside;
    for (int number = 1; aside.empty() || exists(aside); ++number) {
        aside = fmt::format("{}.unread-{}", path.string(), number);
    }
    rename(path, aside);
    fail("The window's stored state {}, so it was set aside as {}", cause, aside.string());
}

std::string read_state_file(const Path& path, Notebook& notebook) {
    if (!exists(path)) {
        return {};
    }
    const Json json = checked_json(path);
    notebook.read(json["typed"]);
    return json.contains(window_key(json)) ? to_text(json[window_key(json)]) : "";
}

void write_state_file(const Path& path, const std::string& state, Notebook& notebook) {
    Json json{{"version", state_file_version}, {"typed", Json::object()}, {"window", {{"playbacks", Json::array()}}}};
    try {
        json = exists(path) ? checked_json(path) : json;
    } catch (const Error&) {
        // It has been set aside, and a new one takes its place.
    }
    json["typed"] = notebook.merged_into(json["typed"]);
    json[window_key(json)] = Json::parse(state);
    create_directories(path.parent_path());
    OutputFile file(path);
    file.write(to_text(json) + '\n');
    file.commit();
}

} // namespace framelab
