#pragma once

#include "engine/run/code.hpp"

// What to tell someone whose code is not the plain Lua snippet that the sandbox runs. Each is empty if it has nothing
// to say.

namespace framelab::code {

/// A hint for code with a syntax error on `line`.
[[nodiscard]] std::string advice_on_syntax(const Code& code, int line);
[[nodiscard]] std::string advice_on_engine(const Code& code, std::string_view cause = {});
/// A hint for an error with this cause.
[[nodiscard]] std::string advice_on_library(std::string_view cause);
/// Whether its update is Defold's, which would be given dt as `self`.
[[nodiscard]] bool is_for_defold(const Code& code);

} // namespace framelab::code
