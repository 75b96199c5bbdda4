#pragma once

#include <string_view>

namespace framelab::gl {

/// The text of a file in shaders/, embedded at build time; empty if there is none.
[[nodiscard]] std::string_view shader_source(std::string_view name);

} // namespace framelab::gl
