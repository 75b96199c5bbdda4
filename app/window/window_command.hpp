#pragma once

#include "engine/cli/command.hpp"
#include "window/model/request.hpp"

// What `framelab show` and a link to the browser's version share.

namespace framelab {

struct ShowOptions {
    bool presenter = false;
    std::size_t stop = 1;
    std::optional<float> ui_scale;
    CompareMode compare_view = CompareMode::side_by_side;
};

[[nodiscard]] Command window_command(Exit (*run)(const Call&));
/// `--time` and `--frames` are where the window closes, or for a link or a stored moment, where it opens paused.
[[nodiscard]] WindowRequest request_of(const Call& call, CsvWriter* csv);

} // namespace framelab
