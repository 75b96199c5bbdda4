#pragma once

#include "engine/run/saved_run.hpp"
#include "window/model/workspace.hpp"

// What is on screen, in the forms that another framelab can open. All go through SavedRun.

namespace framelab {

/// A run without its picture's size. It is either this very frame, or the same settings from the start.
[[nodiscard]] SavedRun saved_for_window(const Run& run, bool at_this_moment, bool always_with_state = false);
[[nodiscard]] std::string window_words(const SavedRun& saved, bool at_this_moment);

/// The settings that a screenshot keeps. Empty if a side shows a picture.
[[nodiscard]] std::string screenshot_text(const Session& session);
/// The words after `framelab show` for a link, with any lecture and its stop, and with no cure revealed. They open
/// either paused on this very frame, or on the same settings from the start.
[[nodiscard]] std::string words_of_link(const Workspace& workspace, bool at_this_moment);
/// A command that makes this frame again, or that opens this comparison.
[[nodiscard]] std::string command_of_moment(const Session& session);
/// All the files that a stored state names.
[[nodiscard]] std::vector<std::string> files_to_resume(const WindowState& state);
/// The names of the files without which those give something else.
[[nodiscard]] std::vector<std::string> files_needed(const Session& session, const Lecture* lecture = nullptr);

} // namespace framelab
