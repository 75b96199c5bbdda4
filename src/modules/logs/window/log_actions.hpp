#pragma once

#include "window/model/workspace.hpp"

// What a user does with frame logs.

namespace framelab {

/// The sides that have a log. Two sides with the same one count once, as the side being edited.
[[nodiscard]] std::vector<std::size_t> sides_with_logs(const Session& session);
[[nodiscard]] std::vector<NamedLog> open_logs(const Session& session);
[[nodiscard]] bool shows_diagnosis(const Workspace& workspace);
/// Gives an opening of another scene the log that is open, or both. A simulated machine starts as the captured one.
void bring_logs_along(const Workspace& workspace, SessionDesc& desc);

/// Shows its diagnosis. While that of another log is shown, this one is compared with it.
void open_log(Workspace& workspace, const Path& path);
void open_sample_log(Workspace& workspace);
void close_log(Workspace& workspace);
/// Leaves Compare, with the diagnosis of this side's log.
void keep_only_log(Workspace& workspace, std::size_t side);
/// Pauses to show it, or plays on.
void show_diagnosis(Workspace& workspace, bool shown);
/// Plays the log from its start: as it was captured, beside the machine of one of its trials.
void try_cure(Workspace& workspace, std::size_t trial);
/// Plays from a second before a frame of a side's log, whenever that frame comes under the side's settings.
void play_logged_frame(Workspace& workspace, std::size_t side, std::size_t frame);

/// A message about a log, with the window's controls in the place of flags.
[[nodiscard]] std::string naming_controls(std::string message);

} // namespace framelab
