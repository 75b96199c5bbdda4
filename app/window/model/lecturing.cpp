#include "window/model/lecturing.hpp"

#include "window/model/navigation.hpp"
#include "window/model/sharing.hpp"

#include <algorithm>

namespace framelab {
namespace {

/// The theme, the text size and the window's size.
bool belongs_to_room(const Setting& row) {
    return row.follows_window && row.effect == Effect::picture;
}

/// Whether the stop changes how the window keeps time, as by --clock.
bool displaces(const Stop& stop, const Setting& row) {
    return row.follows_window && !belongs_to_room(row) && stop.shown.arguments.has(row.name);
}

/// The room's values of the settings that the stop names, which the next stop puts back.
Assignments settings_displaced_by(const Stop& stop, const Settings& room) {
    Assignments displaced;
    for (const Setting& row : room.table()) {
        if (displaces(stop, row)) {
            displaced.emplace_back(row.name, room.text(row));
        }
    }
    return displaced;
}

/// Takes a lecture, or a new text of the one that is open. The session is marked as that stop, or as none.
void keep_lecture(Workspace& workspace, Lecture lecture, std::size_t stop, bool is_shown) {
    WindowState next = workspace.state();
    OpenLecture& open = next.lecture ? *next.lecture : next.lecture.emplace(OpenLecture{.origin = next.playbacks});
    open.content = std::make_shared<const Lecture>(std::move(lecture));
    open.place = stop;
    workspace.commit(std::move(next));
    Session marked = workspace.session();
    marked.arrangement.stop = is_shown ? std::optional(stop) : std::nullopt;
    workspace.commit(std::move(marked));
}

void turn_lesson(Workspace& workspace, bool forward) {
    Settings settings = workspace.settings();
    const Setting& row = settings.row(workspace.scene().code.value().lesson);
    const auto index = std::ranges::find(row.choices, settings.text(row)) - row.choices.begin();
    settings.choose(row, std::clamp<std::ptrdiff_t>(index + (forward ? 1 : -1), 0, std::ssize(row.choices) - 1));
    // The page for any code is no exercise, and the way back from it would show each cure.
    if (const CodeSettings& code = workspace.scene().code.value();
        !settings.matches(code.exercise) || !settings.matches(code.for_any_file)) {
        edit_settings(workspace, settings);
    }
}

} // namespace

SessionDesc desc_of_stop(const Lecture& lecture, std::size_t index, const Settings& room) {
    const Stop& stop = lecture.stops.at(index);
    if (!stop.fault.empty()) {
        fail("Stop {} cannot be shown. {}", index + 1, stop.fault);
    }
    const auto& [arguments, runs] = stop.shown;
    const bool is_a_moment = arguments.has("from") || arguments.has("time") || arguments.has("frames");
    SessionDesc desc =
        is_a_moment ? SessionDesc::of(runs) : SessionDesc::of(*runs.front().scene, runs.front().settings);
    if (!is_a_moment) {
        add_demonstration(desc.sides.front().run, arguments);
    }
    for (SessionDesc::Side& side : desc.sides) {
        side.run.settings.take_from(room,
                                    [&](const Setting& row) { return row.follows_window && !displaces(stop, row); });
    }
    desc.keeps_size = false;
    desc.arrangement.stop = index;
    return desc;
}

OpenLecture lecture_at(Lecture lecture, std::size_t number, std::string_view flag, const Settings& room) {
    if (number > lecture.stops.size()) {
        fail("{} {}: the last stop is number {}", flag, number, lecture.stops.size());
    }
    const auto content = std::make_shared<const Lecture>(std::move(lecture));
    return {content, number - 1, settings_displaced_by(content->stops[number - 1], room)};
}

void start_lecture(Workspace& workspace, Lecture lecture, std::size_t stop) {
    keep_lecture(workspace, std::move(lecture), stop, false);
    go_to_stop(workspace, stop);
}

void end_lecture(Workspace& workspace) {
    WindowState next = workspace.state();
    const OpenLecture ended = std::exchange(next.lecture, {}).value();
    next.playbacks = ended.origin.empty() ? next.playbacks : ended.origin;
    next.presents_in_window = false;
    Settings room = workspace.settings();
    room.assign(ended.displaced);
    workspace.return_to(std::move(next), room);
}

void go_to_stop(Workspace& workspace, std::size_t stop) {
    if (const Stop* left = present_stop(workspace); left != nullptr && !workspace.session().is_comparison()) {
        workspace.notebook.note_shown(workspace.scene(), workspace.settings(), left->words);
    }
    WindowState state = workspace.state();
    OpenLecture& lecture = state.lecture.value();
    Settings room = workspace.settings();
    room.assign(lecture.displaced);
    const Stop& next = lecture.content->stops.at(stop);
    lecture.displaced = next.fault.empty() ? settings_displaced_by(next, room) : lecture.displaced;
    lecture.place = stop;
    workspace.commit(state); // Even if the stop fails to load, so that it can be passed.

    SessionDesc desc = desc_of_stop(*lecture.content, stop, room);
    SavedRun& run = desc.sides.front().run;
    if (desc.paused == false && !next.shown.arguments.has("fps") && has_usual_cap(run.settings)) {
        run.settings.assign({{"fps", workspace.defaults_of(*run.scene).text("fps")}});
    }
    workspace.notebook.recall(*run.scene, run.settings, next.words);
    workspace.open(desc);
}

void turn_page(Workspace& workspace, bool forward) {
    if (const std::optional<OpenLecture>& lecture = workspace.state().lecture) {
        if (forward ? lecture->place + 1 < lecture->content->stops.size() : lecture->place > 0) {
            go_to_stop(workspace, forward ? lecture->place + 1 : lecture->place - 1);
        }
    } else if (workspace.scene().code) {
        turn_lesson(workspace, forward);
    } else {
        const Lecture tour = built_in_tour(app_catalog());
        const auto first = std::ranges::find(tour.stops, &workspace.scene(),
                                             [](const Stop& stop) { return stop.shown.runs.front().scene; });
        start_lecture(workspace, tour, first != tour.stops.end() ? first - tour.stops.begin() : 0);
    }
}

const Stop* present_stop(const Workspace& workspace) {
    const std::optional<OpenLecture>& lecture = workspace.state().lecture;
    if (!lecture || workspace.arrangement().stop != lecture->place) {
        return nullptr;
    }
    const Stop& stop = lecture->content->stops.at(lecture->place);
    // A link may have brought the picture of a stop whose file it could not bring.
    const bool is_same_subject = std::ranges::all_of(stop.shown.runs, [&](const SavedRun& run) {
        return run.scene == &workspace.scene() &&
               run.scene->lesson_in(run.settings) == run.scene->lesson_in(workspace.settings());
    });
    return is_same_subject ? &stop : nullptr;
}

bool awaits_stop(const Workspace& workspace) {
    return workspace.arrangement().stop && workspace.arrangement().stop != workspace.session().arrangement.stop;
}

void follow_lecture_file(Workspace& workspace) {
    const std::optional<OpenLecture>& open = workspace.state().lecture;
    if (std::error_code missing; !open || !is_regular_file(open->content->file, missing)) {
        return;
    }
    const Path file = open->content->file;
    if (const std::string stamp = AssetStore::key_of(file);
        std::exchange(workspace.stamps[file.string()], stamp) == stamp) {
        return;
    }
    Lecture saved = read_lecture(app_catalog(), file);
    if (saved.text == open->content->text) {
        return;
    }
    // Stops may have been added or removed before this one, and either its title or its words may be new.
    const Stop before = open->content->stops.at(open->place);
    const auto unlikeness = [&](const Stop& stop) {
        return std::tuple(stop.title != before.title, stop.words != before.words,
                          std::abs(&stop - saved.stops.data() - static_cast<std::ptrdiff_t>(open->place)));
    };
    const auto place =
        static_cast<std::size_t>(std::ranges::min_element(saved.stops, {}, unlikeness) - saved.stops.begin());
    const bool was_shown = present_stop(workspace) != nullptr;
    const bool shows_the_same = was_shown && saved.stops[place].words == before.words;
    workspace.messages.clear();
    workspace.begin_step();
    keep_lecture(workspace, std::move(saved), place, shows_the_same);
    if (was_shown && !shows_the_same) {
        go_to_stop(workspace, place);
    }
}

std::optional<std::string> words_of_stop(const Playback& playback, const Path& file) {
    const Session& session = playback.session();
    SavedRun saved = saved_for_window(session.edited().run(), playback.is_paused());
    if (session.is_comparison() || !saved.state.empty()) {
        return std::nullopt;
    }
    saved.settings.take_from(saved.scene->defaults(), &Setting::follows_window);
    for (const std::string& name : saved.settings.files()) {
        // So that the lecture's folder can be moved, or given away.
        const Path relative =
            Path(name).lexically_normal().lexically_relative(absolute(file).parent_path().lexically_normal());
        if (!relative.empty() && *relative.begin() != "..") {
            saved.settings.rename_file(name, relative.generic_string());
        }
    }
    // A cap that is not spelt out would give way to the one that suits the lecture room's screen.
    return window_words(saved, playback.is_paused()) + (has_usual_cap(saved.settings) ? " --fps 60" : "");
}

void add_stop(Workspace& workspace, const Path& file, std::string_view title, std::string_view text,
              std::string_view words) {
    Lecture lecture = append_stop(app_catalog(), file, title, text, words);
    const std::size_t last = lecture.stops.size() - 1;
    keep_lecture(workspace, std::move(lecture), last, true);
}

} // namespace framelab
