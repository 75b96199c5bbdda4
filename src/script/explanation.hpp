#pragma once

#include "script/verdict.hpp"

namespace framelab {

/// What is wrong with a variable, in plain words.
struct Explanation {
    std::string symptom; ///< "y peaks at 120 at 10 fps and 149 at 240."
    std::string kind;    ///< with the lesson that has its cure; empty where the runs do not show it
};

[[nodiscard]] Explanation explain(const Verdict& verdict, const Verdict::Variable& variable);
/// "1 of 2 variables depends on the frame rate."
[[nodiscard]] std::string headline_of(const Verdict& verdict);

} // namespace framelab
