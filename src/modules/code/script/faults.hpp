#pragma once

#include "modules/code/script/experiment.hpp"
#include "modules/code/script/verdict.hpp"

namespace framelab::code {

/// A variable that depends on the frame rate, and what judging it has shown.
struct Suspect {
    std::size_t place = 0;
    Verdict::Variable* variable = nullptr;
    const Recording* worst = nullptr; ///< the run in which it is furthest off
    bool only_events_differ = false;  ///< there, since it is right once they land on time
    bool is_random = false;
};

/// Whether shorter and shorter steps lead to one result.
[[nodiscard]] bool converges(const Experiment& experiment, std::size_t place);
/// Gives each suspect's variable its fault. Without clear evidence, that is `unknown`.
void name_faults(Experiment& experiment, const std::vector<Suspect>& suspects);

} // namespace framelab::code
