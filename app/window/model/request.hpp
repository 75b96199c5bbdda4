#pragma once

#include "run/readings.hpp"
#include "run/saved_run.hpp"

namespace framelab {

/// What the window opens on.
struct WindowRequest {
    const Scene* scene = nullptr;
    Settings settings;
    std::optional<Settings> beside{};   ///< side B, to open in Compare
    std::vector<SavedRun> remembered{}; ///< to open paused on, in place of a new run
    std::vector<Path> pictures{};       ///< two files to open Compare on
    Finish finish{};                    ///< where the window closes
    std::optional<Finish> moment{};     ///< to open paused at
    std::string complaint{};            ///< about what was asked for, where this is shown in its place
    bool presenter = false;
    Path shots_folder{};
    CsvWriter* csv = nullptr;
};

} // namespace framelab
