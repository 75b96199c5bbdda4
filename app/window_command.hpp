#pragma once

#include "command.hpp"
#include "window/model/request.hpp"

// What `framelab show` and a link to the browser's version share.

namespace framelab {

struct ShowOptions {
    bool presenter = false;
    std::optional<float> ui_scale;
};

[[nodiscard]] Command window_command(Exit (*run)(const Call&));
[[nodiscard]] WindowRequest request_of(const Call& call, CsvWriter* csv);

} // namespace framelab
