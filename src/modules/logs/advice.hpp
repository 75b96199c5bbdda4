#pragma once

#include "modules/logs/findings.hpp"

// What to do about a finding. Advice depends on what the log records, and on how the game already runs.

namespace framelab::logs::advice {

[[nodiscard]] std::string on_stutter(const Evidence& seen, const Stutter& stutter);
[[nodiscard]] std::string on_mode_change();
/// `during` is the usual frame of the slow stretch.
[[nodiscard]] std::string on_slump(const Evidence& seen, const LoggedFrame& during);
[[nodiscard]] std::string on_beat(const Evidence& seen, Hertz rate, Hertz refresh);
[[nodiscard]] std::string on_missed_refreshes(const Evidence& seen, Duration allowed);
[[nodiscard]] std::string on_uneven_frames(const Evidence& seen);
[[nodiscard]] std::string on_never_shown(const Evidence& seen);

} // namespace framelab::logs::advice
