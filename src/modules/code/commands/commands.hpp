#pragma once

#include "engine/cli/command.hpp"

namespace framelab::code {

/// The command `check`.
[[nodiscard]] std::vector<Command> commands(const Catalog& catalog);

} // namespace framelab::code
