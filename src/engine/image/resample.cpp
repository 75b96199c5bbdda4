#include "engine/image/resample.hpp"

#include "engine/platform/resize.hpp"

#include <algorithm>
#include <cmath>

namespace framelab {

Image fitted_to_height(const Image& source, Size size) {
    // The source's edges land on whole pixels. Of one that is too wide, only the middle is scaled.
    const double scale = static_cast<double>(size.height) / source.size.height;
    const int covered = std::max(1, static_cast<int>(std::min(std::round(source.size.width * scale), 1e9)));
    const int left = (size.width - covered) / 2;
    Image part({std::min(covered, size.width), size.height});
    if (source.size.height == size.height) {
        part = source.cropped({std::max(-left, 0), 0, part.size.width, size.height});
    } else {
        const double from = static_cast<double>(std::max(-left, 0)) / covered;
        resize_rgba(&source.pixels.front().r, source.size, from, from + static_cast<double>(part.size.width) / covered,
                    &part.pixels.front().r, part.size);
    }
    Image result(size, {0, 0, 0, 0});
    result.paste(part, std::max(left, 0), 0);
    return result;
}

Image fitted_into(const Image& source, Size size) {
    const auto at_full_width = static_cast<int>(std::int64_t{source.size.height} * size.width / source.size.width);
    const int height = std::clamp(at_full_width, 1, size.height);
    Image result(size, {0, 0, 0, 0});
    result.paste(fitted_to_height(source, {size.width, height}), 0, (size.height - height) / 2);
    return result;
}

} // namespace framelab
