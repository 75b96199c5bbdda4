#pragma once

#include "engine/core/size.hpp"

#include <cstdint>

namespace framelab {

/// Scales the columns of an sRGB picture from share `left` to share `right`, in linear light on premultiplied alpha.
/// Systems have one or the other version of stb_image_resize.
void resize_rgba(const std::uint8_t* source, Size source_size, double left, double right, std::uint8_t* target,
                 Size target_size);

} // namespace framelab
