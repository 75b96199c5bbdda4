#pragma once

#include <string>

namespace framelab {

enum class Typeface { medium, semibold, monospaced };

/// The file of Inter, or of JetBrains Mono, or else of the system's nearest font. Empty where there is none at all.
[[nodiscard]] std::string font_file(Typeface typeface);

} // namespace framelab
