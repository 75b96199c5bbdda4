#pragma once

#include "window/model/workspace.hpp"

// Going through a lecture, or the built-in tour, in the window.

namespace framelab {

/// A stop's session, with the window's own settings as in `room`. A stop may name those not about the picture.
[[nodiscard]] SessionDesc desc_of_stop(const Lecture& lecture, std::size_t index, const Settings& room);
/// A lecture that the window opens on, at the stop that `flag` has named. Stops are numbered from 1.
[[nodiscard]] OpenLecture lecture_at(Lecture lecture, std::size_t number, std::string_view flag, const Settings& room);
void start_lecture(Workspace& workspace, Lecture lecture, std::size_t stop = 0);
/// Returns to the moment that it was started from.
void end_lecture(Workspace& workspace);
void go_to_stop(Workspace& workspace, std::size_t stop);
/// Page Down or Page Up: to the neighbouring stop. With no lecture, to the neighbouring lesson, or else into the tour.
void turn_page(Workspace& workspace, bool forward);

/// The stop that is shown or being loaded. None once the user has gone to another scene or lesson.
[[nodiscard]] const Stop* present_stop(const Workspace& workspace);
/// Whether the picture is still that of the stop before.
[[nodiscard]] bool awaits_stop(const Workspace& workspace);

/// Loads the lecture's file again if it has been saved. After an error, the lecture stays as it was.
void follow_lecture_file(Workspace& workspace);
/// The words of a stop in `file` that shows what is on screen. None where only a screenshot can hold that.
[[nodiscard]] std::optional<std::string> words_of_stop(const Playback& playback, const Path& file);
/// Appends a stop to `file`, and makes it the present one.
void add_stop(Workspace& workspace, const Path& file, std::string_view title, std::string_view text,
              std::string_view words);

} // namespace framelab
