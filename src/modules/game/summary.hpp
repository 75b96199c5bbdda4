#pragma once

#include "engine/core/json.hpp"
#include "modules/game/verdict.hpp"

namespace framelab::game {

/// The verdict in one sentence.
[[nodiscard]] std::string headline_of(const Verdict& verdict);
/// What the experiments showed, in one sentence that speaks of the marked part. Empty if nothing differed.
[[nodiscard]] std::string finding_of(const Verdict& verdict);
/// Both, with the speeds, what to try, and a table of the runs.
[[nodiscard]] std::string summary_of(const Verdict& verdict);
[[nodiscard]] Json json_of(const Verdict& verdict);

} // namespace framelab::game
