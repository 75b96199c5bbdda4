#pragma once

#include "engine/cli/command.hpp"

namespace framelab::display {

/// The command `bench display`.
[[nodiscard]] std::vector<Command> commands(const Catalog& catalog);

} // namespace framelab::display
