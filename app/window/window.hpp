#pragma once

#include "scenes/readings.hpp"
#include "scenes/recipe.hpp"

#include <optional>

namespace framelab {

struct WindowRequest {
    const Scene* scene = nullptr;
    Settings settings;
    std::vector<Recipe> remembered{}; ///< to open paused on, in place of a new run
    std::vector<Path> pictures{};     ///< two files to open Compare on
    Finish finish{};                  ///< where the window closes
    std::optional<Size> size{};
    std::optional<double> ui_scale{};
    Path shots_folder{};
    CsvWriter* csv = nullptr;
};

[[nodiscard]] Setting ui_scale_setting();
/// Runs the window until it closes, and gives the report of its run.
[[nodiscard]] Json show_window(const WindowRequest& request);

} // namespace framelab
