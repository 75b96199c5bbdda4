// What the names in a header say of its columns of times.
#pragma once

#include "modules/logs/reading/header.hpp"

namespace framelab::logs {

/// What held one frame up. None is claimed that the log's columns do not support.
enum class Cause { cpu, gpu, present, mode_change, unknown };
constexpr std::array<std::string_view, 5> cause_names{"cpu", "gpu", "present", "mode_change", "unknown"};

/// A column that may explain a long gap: a part of a frame's work, or a wait.
struct TimeColumn {
    std::string name;
    Column source;
    Cause cause = Cause::unknown;
    bool is_wait = false;
    std::vector<float> ms{}; ///< for each frame
};

/// The table's own clock: a column whose name means time, and whose values rise.
[[nodiscard]] Column clock_in(const Header& header);
/// Those that are named after a duration or a unit of time, and are no clock.
[[nodiscard]] std::vector<Column> durations_in(const Header& header);
/// The durations besides the frame's own length and the display's times.
[[nodiscard]] std::vector<TimeColumn> time_columns_in(const Header& header, Column frame_time);

} // namespace framelab::logs
