#pragma once

#include <string>

namespace framelab::logs {

/// A log in PresentMon's columns, for someone who has none at hand. The simulated machine makes it: a game under vsync
/// that saves every four seconds, and has one scene that is too heavy for its GPU.
[[nodiscard]] std::string sample_log();

} // namespace framelab::logs
