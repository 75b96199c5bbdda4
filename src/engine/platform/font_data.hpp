// Finding the bytes of a font on this system.
#pragma once

#include "engine/platform/descriptor.hpp"

namespace framelab {

enum class Typeface { medium, semibold, monospaced };

/// The font file of Inter, or of JetBrains Mono, or else of the system's nearest font. Empty where there is none at
/// all. It lasts as long as the program.
[[nodiscard]] Bytes font_data(Typeface typeface);

} // namespace framelab
