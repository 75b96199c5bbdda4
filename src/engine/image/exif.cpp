#include "engine/image/exif.hpp"

#include <libexif/exif-data.h>

namespace framelab {
namespace {

/// 1 to 8; 1 is upright.
int orientation_in(Bytes exif) {
    const std::unique_ptr<ExifData, void (*)(ExifData*)> data(
        exif_data_new_from_data(reinterpret_cast<const unsigned char*>(exif.data()),
                                static_cast<unsigned>(exif.size())),
        exif_data_unref);
    const ExifEntry* entry = data ? exif_content_get_entry(data->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION) : nullptr;
    return entry != nullptr && entry->size >= 2
               ? std::clamp<int>(exif_get_short(entry->data, exif_data_get_byte_order(data.get())), 1, 8)
               : 1;
}

} // namespace

void turn_upright(Image& image, Bytes exif) {
    const int orientation = orientation_in(exif);
    if (orientation == 1) {
        return;
    }
    const bool transposed = orientation >= 5;
    const bool mirrored = orientation == 2 || orientation == 3 || orientation >= 7;
    const bool flipped = orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
    const std::size_t width = image.size.width;
    const std::size_t height = image.size.height;
    const auto turn = [&](auto& pixels) {
        const auto stored = pixels;
        for (std::size_t i = 0; i < stored.size(); ++i) {
            const std::size_t x = i % width;
            const std::size_t y = i / width;
            pixels[transposed ? x * height + y : i] =
                stored[(flipped ? height - 1 - y : y) * width + (mirrored ? width - 1 - x : x)];
        }
    };
    turn(image.pixels);
    turn(image.deep_pixels);
    image.size = transposed ? Size{image.size.height, image.size.width} : image.size;
}

} // namespace framelab
