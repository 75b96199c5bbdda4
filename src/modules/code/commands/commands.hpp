#pragma once

#include "engine/cli/command.hpp"

namespace framelab::code {

[[nodiscard]] Command check_command(const Catalog& catalog);
[[nodiscard]] Command mark_command();

} // namespace framelab::code
