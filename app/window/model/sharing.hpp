#pragma once

#include "run/saved_run.hpp"
#include "window/model/playback.hpp"

// What is on screen, in the forms that another framelab can open. All go through SavedRun.

namespace framelab {

/// Without the picture's size. It is either this very frame, or the same settings from the start.
[[nodiscard]] SavedRun saved_for_window(const Run& run, bool at_this_moment, bool always_with_state = false);
[[nodiscard]] std::string window_words(const SavedRun& saved, bool at_this_moment);

/// For a screenshot. Empty if a side shows a picture.
[[nodiscard]] std::string screenshot_text(const Session& session);
/// The words after `framelab show` that open paused on this very frame.
[[nodiscard]] std::string words_of_moment(const Session& session);
/// The same while it is paused. While it plays, the words that play the same settings from the start.
[[nodiscard]] std::string words_of_address(const Playback& playback);
/// A command that makes this frame again, or that opens this comparison.
[[nodiscard]] std::string command_of_moment(const Session& session);
/// The names of the files without which those give something else.
[[nodiscard]] std::vector<std::string> files_needed(const Session& session);

} // namespace framelab
