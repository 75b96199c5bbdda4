#pragma once

#include "engine/session/window_model.hpp"
#include "modules/logs/diagnosis.hpp"

// What a user does with frame logs.

namespace framelab::logs {

/// The log that a run plays, if it has one.
[[nodiscard]] const LogTimeline* log_of(const Run& run);
/// The scene that is about the simulated machine, if this build has one. Any other can show a cure too.
[[nodiscard]] const Scene& scene_for_cures(const Catalog& catalog);
[[nodiscard]] std::vector<NamedLog> open_logs(const Session& session);
[[nodiscard]] bool shows_diagnosis(const WindowModel& model);

/// Shows its diagnosis. While that of another log is shown, this one is compared with it.
void open_log(WindowModel& model, const Path& path);
void open_sample_log(WindowModel& model);
void close_log(WindowModel& model);
/// Leaves Compare, with the diagnosis of this side's log.
void keep_only_log(WindowModel& model, std::size_t side);
/// Pauses to show it, or plays on.
void show_diagnosis(WindowModel& model, bool shown);
/// Plays the log from its start: as it was captured, beside the machine of one of its trials.
void try_cure(WindowModel& model, std::size_t trial);
/// Plays from a second before a frame of a side's log, whenever that frame comes under the side's settings.
void play_logged_frame(WindowModel& model, std::size_t side, std::size_t frame);

/// A message about a log, with the window's controls in the place of flags.
[[nodiscard]] std::string naming_controls(std::string message);

} // namespace framelab::logs
