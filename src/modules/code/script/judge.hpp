#pragma once

#include "modules/code/script/experiment.hpp"
#include "modules/code/script/verdict.hpp"

namespace framelab::code {

/// Runs the code on each list of frames, and judges every variable that changes. Fails if there is none to judge.
[[nodiscard]] std::vector<Verdict::Variable> judge(Experiment& experiment, const std::vector<FrameTimes>& runs,
                                                   const CheckRules& rules);
/// Holds one variable against the reference of other code, whose watcher the experiment began with.
[[nodiscard]] Verdict::Variable judge_against(const Curve& target, std::size_t place, Experiment& experiment,
                                              const std::vector<FrameTimes>& runs, double tolerance);

} // namespace framelab::code
