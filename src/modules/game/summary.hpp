#pragma once

#include "engine/core/json.hpp"
#include "modules/game/verdict.hpp"

namespace framelab::game {

/// The verdict in one sentence.
[[nodiscard]] std::string headline_of(const Verdict& verdict);
/// The same with its evidence, what to try, and a table of the runs.
[[nodiscard]] std::string summary_of(const Verdict& verdict);
[[nodiscard]] Json json_of(const Verdict& verdict);

} // namespace framelab::game
