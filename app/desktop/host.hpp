// The desktop's Host, which is an SDL window.
#pragma once

#include "engine/core/json.hpp"
#include "window/model/request.hpp"

namespace framelab {

/// What `show` takes beside a scene's settings.
struct DesktopOptions {
    std::optional<Size> size{}; ///< by default, one that suits the display
    std::optional<float> ui_scale{};
    Path controls_file{};
};

/// Opens a window with SDL, calls the frame loop until it closes, and gives the report of its run.
[[nodiscard]] Json show_window(WindowRequest request, const DesktopOptions& options = {});

} // namespace framelab
