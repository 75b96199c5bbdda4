#include "engine/image/image.hpp"

#include "engine/core/error.hpp"
#include "engine/core/limits.hpp"
#include "engine/image/jpeg.hpp"
#include "engine/image/png.hpp"

#include <algorithm>
#include <cmath>

namespace framelab {
namespace {

template <typename Result, typename FromPng>
Result read_either(const Path& path, const FromPng& from_png, Result (*from_jpeg)(Bytes)) {
    return with_context(path.string(), [&] {
        const InputFile file(path);
        if (file.text().starts_with("\x89PNG")) {
            return from_png(file.bytes());
        }
        if (file.text().starts_with("\xff\xd8")) {
            return from_jpeg(file.bytes());
        }
        fail("{}", file.bytes().empty() ? "is empty" : "is not a PNG or JPEG picture");
    });
}

} // namespace

void Image::paste(const Image& other, int left, int top) {
    for (int y = 0; y < other.size.height && other.size.width > 0; ++y) {
        std::copy_n(&other.at(0, y), other.size.width, &at(left, top + y));
    }
}

Image Image::cropped(Rect part) const {
    Image result(part.size());
    for (int y = 0; y < part.height && part.width > 0; ++y) {
        std::copy_n(&at(part.x, part.y + y), part.width, &result.at(0, y));
    }
    return result;
}

Image read_image(const Path& path, Depth depth) {
    return read_either(
        path, [depth](Bytes file) { return decode_png(file, depth); }, decode_jpeg);
}

Size read_image_size(const Path& path) {
    return read_either(path, png_size, jpeg_size);
}

void check_image_size(std::uint64_t width, std::uint64_t height) {
    if (std::max(width, height) > limits::max_image_side || width * height > limits::max_image_pixels) {
        fail("is too large at {}x{}: the limit is {} a side and {} million pixels", width, height,
             limits::max_image_side, limits::max_image_pixels / 1'000'000);
    }
}

float srgb_to_linear(float value) {
    return value <= 0.04045F ? value / 12.92F : std::pow((value + 0.055F) / 1.055F, 2.4F);
}

float linear_to_srgb(float light) {
    return light <= 0.0031308F ? light * 12.92F : 1.055F * std::pow(light, 1 / 2.4F) - 0.055F;
}

} // namespace framelab
