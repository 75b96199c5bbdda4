#pragma once

#include "engine/cli/command.hpp"

namespace framelab::terrain {

/// The commands `octree build`, `octree info` and `bench octree`.
[[nodiscard]] std::vector<Command> commands(const Catalog& catalog);
[[nodiscard]] Command bench_octree_command();

} // namespace framelab::terrain
