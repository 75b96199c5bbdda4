#include "window/model/sharing.hpp"

#include "engine/core/limits.hpp"
#include "engine/core/text.hpp"
#include "engine/run/archive.hpp"
#include "window/model/lecturing.hpp"

#include <fmt/format.h>

namespace framelab {
namespace {

/// With the state only where the settings do not lead here, which keeps most links short.
SavedRun saved_moment(const Run& run, bool always_with_state = false) {
    const bool settings_suffice = run.is_repeatable() && has_frames_of_its_own(run.settings()) &&
                                  jitter_fits(run.settings()) && in_seconds(run.now()) < limits::max_seconds;
    SavedRun saved = saved_run_of(run, always_with_state || !settings_suffice);
    end_at(saved.settings, run.now());
    return saved;
}

std::string picture_word(const Side& side) {
    return shell_quoted(absolute(side.picture->path).string());
}

std::string show_words(const Session& session, bool at_this_moment) {
    const auto words_of = [&](const Run& run) {
        // Two sides without a state would share one --time, and one of them may have ended earlier.
        SavedRun saved = saved_for_window(run, at_this_moment, run.trace() != nullptr && session.is_comparison());
        saved.settings.assign(run.scene().code ? run.scene().code->unrevealed : Assignments());
        return window_words(saved, at_this_moment);
    };
    if (!session.is_comparison()) {
        return words_of(session.edited().run());
    }
    // A picture can stand only beside a run.
    const bool swapped = session.sides().front().picture != nullptr;
    const Side& first = session.sides()[swapped ? 1 : 0];
    const Side& second = session.sides()[swapped ? 0 : 1];
    return fmt::format("{} --compare-view {} --beside {}", words_of(first.run()),
                       compare_mode_names.at(static_cast<std::size_t>(session.arrangement.look.mode)),
                       second.picture ? picture_word(second) : shell_quoted(words_of(second.run())));
}

void add_files(const Session& session, const Lecture* lecture, std::vector<std::string>& files) {
    for (const Side& side : session.sides()) {
        std::ranges::copy(side.picture ? std::vector{side.picture->path.string()} : side.run().settings().files(),
                          std::back_inserter(files));
    }
    for (const Stop& stop : lecture != nullptr ? std::span(lecture->stops) : std::span<const Stop>()) {
        std::ranges::copy(stop.files(), std::back_inserter(files));
    }
}

} // namespace

SavedRun saved_for_window(const Run& run, bool at_this_moment, bool always_with_state) {
    SavedRun saved = at_this_moment ? saved_moment(run, always_with_state) : saved_run_of(run, false);
    if (!at_this_moment) {
        end_at(saved.settings, std::nullopt);
    }
    saved.settings.reset(saved.settings[&PictureOptions::size]);
    saved.settings.reset(saved.settings[&PictureOptions::density]);
    return saved;
}

std::string window_words(const SavedRun& saved, bool at_this_moment) {
    std::string words = command_words(saved);
    // The window would put its demonstration in the place of a default that is not spelt out.
    for (const auto& [name, text] : saved.scene->demonstration) {
        if (const Setting& row = saved.settings.row(name); !at_this_moment && saved.settings.text(row) == row.initial) {
            words += fmt::format(" --{} {}", name, row.initial);
        }
    }
    return words;
}

std::string screenshot_text(const Session& session) {
    std::vector<SavedRun> runs;
    for (const Journal* journal : session.journals()) {
        runs.push_back(saved_moment(journal->run(), true));
    }
    if (CompareLook look = session.arrangement.look; runs.size() == 2) {
        Json view;
        look.archive({view, Archive::Direction::write});
        runs[0].view = to_text(view);
    }
    return runs.size() == session.sides().size() ? print_saved_runs(runs) : "";
}

std::string words_of_link(const Workspace& workspace, bool at_this_moment) {
    std::string words = show_words(workspace.session(), at_this_moment);
    if (const std::optional<OpenLecture>& lecture = workspace.state().lecture;
        lecture && present_stop(workspace) != nullptr) {
        words += fmt::format(" --lecture {} --lecture-stop {}", word_of_lecture(*lecture->content), lecture->place + 1);
    }
    return words;
}

std::string command_of_moment(const Session& session) {
    if (!session.is_comparison()) {
        return fmt::format("framelab shot {} -o shot.png", command_words(saved_moment(session.edited().run())));
    }
    if (session.journals().empty()) {
        return fmt::format("framelab diff {} {} --show", picture_word(session.sides()[0]),
                           picture_word(session.sides()[1]));
    }
    return "framelab show " + show_words(session, true);
}

std::vector<std::string> files_to_resume(const WindowState& state) {
    std::vector<std::string> files;
    if (state.lecture && !state.lecture->content->file.empty()) {
        files.push_back(state.lecture->content->file.string());
    }
    for (const Playback* playback : state.all_playbacks()) {
        add_files(playback->session(), state.lecture ? state.lecture->content.get() : nullptr, files);
    }
    return files;
}

std::vector<std::string> files_needed(const Session& session, const Lecture* lecture) {
    std::vector<std::string> files;
    add_files(session, lecture, files);
    std::set<std::string> names;
    for (const std::string& file : files) {
        names.insert(Path(file).filename().string());
    }
    return {names.begin(), names.end()};
}

} // namespace framelab
