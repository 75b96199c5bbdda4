// A picture in memory, and reading one from a file.
#pragma once

#include "engine/core/size.hpp"
#include "engine/platform/input_file.hpp"

#include <array>
#include <cstdint>
#include <string>
#include <vector>

namespace framelab {

/// sRGB with straight alpha.
struct Pixel {
    std::uint8_t r = 0;
    std::uint8_t g = 0;
    std::uint8_t b = 0;
    std::uint8_t a = 255;
    bool operator==(const Pixel&) const = default;
};

/// Rows from the top, with no padding.
struct Image {
    Size size;
    std::vector<Pixel> pixels;
    std::vector<std::array<std::uint16_t, 4>>
        deep_pixels;        ///< the same in 16 bits, from a file that has them, if asked for
    std::string saved_runs; ///< the settings that a framelab PNG carries; empty in any other picture

    Image() = default;
    explicit Image(Size dimensions, Pixel fill = {}) : size(dimensions), pixels(dimensions.area(), fill) {}

    [[nodiscard]] Pixel& at(int x, int y) { return pixels[static_cast<std::size_t>(y) * size.width + x]; }
    [[nodiscard]] const Pixel& at(int x, int y) const { return pixels[static_cast<std::size_t>(y) * size.width + x]; }
    void paste(const Image& other, int left, int top);
    [[nodiscard]] Image cropped(Rect part) const;
};

enum class Depth { eight_bits, all_bits };

/// Reads a PNG or a JPEG, whatever its name says, and turns it upright. Errors name the file.
[[nodiscard]] Image read_image(const Path& path, Depth depth = Depth::eight_bits);
/// The size that a picture's header claims, without its pixels.
[[nodiscard]] Size read_image_size(const Path& path);
/// Refuses a size past the limits, before memory is taken for it.
void check_image_size(std::uint64_t width, std::uint64_t height);

[[nodiscard]] float srgb_to_linear(float value);
[[nodiscard]] float linear_to_srgb(float light);

} // namespace framelab
