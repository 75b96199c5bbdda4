#pragma once

#include "engine/session/window_model.hpp"

// The code in the panes of a scene that has some. Panes are numbered as in its CodeSettings.

namespace framelab::code {

/// The newest text of a pane, which may not have run yet.
[[nodiscard]] std::string pane_text(const WindowModel& model, std::size_t pane);
/// Keeps the text, and runs it. If it has an error, the code that ran last goes on.
void type_code(WindowModel& model, std::size_t pane, const std::string& text);

/// The file that a pane is saved to; empty if it has none.
[[nodiscard]] std::string file_of_pane(const WindowModel& model, std::size_t pane);
[[nodiscard]] bool has_unsaved_changes(const WindowModel& model, std::size_t pane);
/// Whether saving to `file` would replace other text than the pane was loaded from, so that the user must be asked.
[[nodiscard]] bool has_other_text(const WindowModel& model, std::size_t pane, const Path& file);
void save_pane(WindowModel& model, std::size_t pane, const Path& file);
/// Takes the text of each pane's file if another program has saved it.
void follow_code_file(WindowModel& model);

} // namespace framelab::code
