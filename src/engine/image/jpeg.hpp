#pragma once

#include "engine/image/image.hpp"

namespace framelab {

// Errors here give the cause alone.

[[nodiscard]] Size jpeg_size(Bytes file);
/// Grey, colour or CMYK, turned upright as its Exif orientation says.
[[nodiscard]] Image decode_jpeg(Bytes file);

} // namespace framelab
