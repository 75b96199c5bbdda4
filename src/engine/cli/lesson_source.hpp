#pragma once

#include <string_view>

namespace framelab {

/// The text of a file in lessons/, embedded at build time; empty if there is none.
[[nodiscard]] std::string_view lesson_source(std::string_view name);

} // namespace framelab
