#pragma once

#include "window/model/loading.hpp"
#include "window/model/notebook.hpp"

// What the window keeps from one start to the next. docs/formats.md describes the file.

namespace framelab {

/// Of each run's past, about this much is stored: four and a half minutes at 60 fps.
constexpr std::int64_t frames_stored = 16'384;

/// The state as JSON. `unchosen` are the settings that came from the screen, and not from the user.
[[nodiscard]] std::string print_window_state(const WindowState& state, const std::vector<std::string>& unchosen,
                                             std::int64_t most_frames);
/// Loads all that it names, which may take long. What is gone or has changed is left out, with a complaint.
[[nodiscard]] LoadedState load_window_state(const std::string& stored, const Loader& loader);

/// Renames the file, so that it is not written over, and throws an Error that says so.
[[noreturn]] void set_state_file_aside(const Path& path, std::string_view cause);
/// Gives the stored state, or nothing where there is no file. One that cannot be read is set aside.
[[nodiscard]] std::string read_state_file(const Path& path, Notebook& notebook);
void write_state_file(const Path& path, const std::string& state, Notebook& notebook);

} // namespace framelab
