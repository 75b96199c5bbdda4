#pragma once

#include "engine/run/readings.hpp"
#include "window/model/loading.hpp"

namespace framelab {

/// What the window is started with.
struct WindowRequest {
    SessionDesc desc;
    bool resumes = false;                 ///< the stored state takes the place of `desc`, if there is one
    Finish finish{};                      ///< where the window closes
    std::string complaint{};              ///< about what was asked for, where this is shown in its place
    bool names_cap = true;                ///< if not, the screen's smooth cap takes the place of the default
    bool names_vsync = true;              ///< if not, it is on where the screen has it
    Monitor monitor{};                    ///< with the best sync that it has
    std::optional<bool> presenter{};      ///< by default, as the stored state has it
    bool presents_in_window = false;      ///< and not full screen
    std::optional<OpenLecture> lecture{}; ///< of which `desc` is a stop
    Path shots_folder{};
    Path state_file{};     ///< with none, nothing is kept
    std::string resumed{}; ///< a stored state to resume in place of the file's, as a browser's Back has
    CsvWriter* csv = nullptr;
};

} // namespace framelab
