#pragma once

#include "catalog.hpp"

// The commands that every desktop build has.

namespace framelab {

/// Every command, with those of the modules, in the order of the manual.
[[nodiscard]] const std::vector<Command>& all_commands();

[[nodiscard]] Command show_command();
[[nodiscard]] Command lecture_command();
[[nodiscard]] Command shot_command();
[[nodiscard]] Command sim_command();
[[nodiscard]] Command sheet_command();
[[nodiscard]] Command record_command();
[[nodiscard]] Command diff_command();
[[nodiscard]] Command bench_frame_command();
[[nodiscard]] Command bench_blur_command();
[[nodiscard]] Command bench_limiter_command();
[[nodiscard]] Command manual_command();

} // namespace framelab
