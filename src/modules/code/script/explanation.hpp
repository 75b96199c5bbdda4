#pragma once

#include "modules/code/script/verdict.hpp"

namespace framelab::code {

/// What is wrong with a variable, in plain words. All but the symptom are empty where the runs do not show the fault.
struct Explanation {
    std::string symptom{}; ///< "At 144 fps, x moves 2.4 times as far as at 60."
    std::string reason{};
    std::string cure{};   ///< a line of Lua
    std::string lesson{}; ///< of `ships`, where one shows it
};

/// A number for a sentence: three digits, or up to a million, all of its whole ones.
[[nodiscard]] std::string figure(double value);
[[nodiscard]] Explanation explain(const Verdict& verdict, const Verdict::Variable& variable);
/// "1 of 2 variables depends on the frame rate."
[[nodiscard]] std::string headline_of(const Verdict& verdict);
/// An obstacle, for someone who has not run `check`.
[[nodiscard]] std::string without_advice_on_flags(const std::string& obstacle);
/// If the error is small, or appears only at very low rates: a sentence on each, with the flag that would accept it.
[[nodiscard]] std::vector<std::string> ways_to_accept(const Verdict& verdict);

} // namespace framelab::code
