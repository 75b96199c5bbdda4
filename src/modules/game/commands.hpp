#pragma once

#include "engine/cli/command.hpp"

namespace framelab::game {

/// The command `game`.
[[nodiscard]] std::vector<Command> commands(const Catalog& catalog);

} // namespace framelab::game
