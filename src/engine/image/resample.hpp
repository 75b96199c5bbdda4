#pragma once

#include "engine/image/image.hpp"

namespace framelab {

/// `source`, scaled to the height of `size` and centred; what it does not cover is transparent.
/// Filters in linear light on premultiplied alpha, and at its own height keeps every pixel as it is.
[[nodiscard]] Image fitted_to_height(const Image& source, Size size);
/// The same, but small enough that nothing is cut off at the sides.
[[nodiscard]] Image fitted_into(const Image& source, Size size);

} // namespace framelab
