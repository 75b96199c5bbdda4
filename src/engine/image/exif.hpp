#pragma once

#include "engine/image/image.hpp"

namespace framelab {

/// Turns a picture upright by an Exif block, which starts "Exif", if that has an orientation.
void turn_upright(Image& image, Bytes exif);

} // namespace framelab
