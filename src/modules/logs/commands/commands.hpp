#pragma once

#include "engine/cli/command.hpp"

namespace framelab::logs {

/// The command `trace`.
[[nodiscard]] std::vector<Command> commands(const Catalog& catalog);

} // namespace framelab::logs
