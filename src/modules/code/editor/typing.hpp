#pragma once

#include "window/model/workspace.hpp"

// The code in the panes of a scene that has some. Panes are numbered as in its CodeSettings.

namespace framelab {

/// How many panes can be typed into now. There are none in Compare, or while another lesson is loading.
[[nodiscard]] std::size_t editable_panes(const Workspace& workspace);
/// The newest text of a pane, which may not have run yet.
[[nodiscard]] std::string pane_text(const Workspace& workspace, std::size_t pane);
/// Keeps the text, and runs it. If it has an error, the code that ran last goes on.
void type_code(Workspace& workspace, std::size_t pane, const std::string& text);
/// Shows a version that was typed earlier.
void take_offered_code(Workspace& workspace);

/// The file that a pane is saved to; empty if it has none.
[[nodiscard]] std::string file_of_pane(const Workspace& workspace, std::size_t pane);
[[nodiscard]] bool has_unsaved_changes(const Workspace& workspace, std::size_t pane);
/// Whether saving to `file` would replace other text than the pane was loaded from, so that the user must be asked.
[[nodiscard]] bool has_other_text(const Workspace& workspace, std::size_t pane, const Path& file);
void save_pane(Workspace& workspace, std::size_t pane, const Path& file);
/// Shows the code file's text if another program has saved it.
void follow_code_file(Workspace& workspace);

} // namespace framelab
