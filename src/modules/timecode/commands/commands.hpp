#pragma once

#include "engine/cli/command.hpp"

namespace framelab::timecode {

/// The commands `timecode read` and `timecode convert`.
[[nodiscard]] std::vector<Command> commands(const Catalog& catalog);

} // namespace framelab::timecode
