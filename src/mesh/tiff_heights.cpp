#include "mesh/tiff_heights.hpp"

#include "core/error.hpp"
#include "core/limits.hpp"
#include "core/text.hpp"
#include "mesh/heightmap.hpp"

#include <tiffio.h>

#include <cstring>

namespace framelab {
namespace {

template <typename T>
T field_of(TIFF* tiff, ttag_t tag) {
    T value{};
    TIFFGetFieldDefaulted(tiff, tag, &value);
    return value;
}

/// One of GeoTIFF's tags, which libtiff passes on without knowing them.
template <typename T>
std::span<const T> array_of(TIFF* tiff, ttag_t tag, TIFFDataType type) {
    const TIFFField* field = TIFFFindField(tiff, tag, type);
    std::uint32_t count = 0;
    const T* values = nullptr;
    const bool is_there = field != nullptr && TIFFFieldReadCount(field) == TIFF_VARIABLE2 &&
                          TIFFGetField(tiff, tag, &count, &values) == 1;
    return {values, is_there ? count : 0};
}

using Decoder = float (*)(const std::byte*);

template <typename T>
float decode(const std::byte* bytes) {
    T value{};
    std::memcpy(&value, bytes, sizeof value);
    return static_cast<float>(value);
}

Decoder decoder_for(int format, int bits) {
    constexpr std::array<std::tuple<int, int, Decoder>, 8> known{{{SAMPLEFORMAT_UINT, 8, decode<std::uint8_t>},
                                                                  {SAMPLEFORMAT_UINT, 16, decode<std::uint16_t>},
                                                                  {SAMPLEFORMAT_UINT, 32, decode<std::uint32_t>},
                                                                  {SAMPLEFORMAT_INT, 8, decode<std::int8_t>},
                                                                  {SAMPLEFORMAT_INT, 16, decode<std::int16_t>},
                                                                  {SAMPLEFORMAT_INT, 32, decode<std::int32_t>},
                                                                  {SAMPLEFORMAT_IEEEFP, 32, decode<float>},
                                                                  {SAMPLEFORMAT_IEEEFP, 64, decode<double>}}};
    for (const auto& [each_format, each_bits, decoder] : known) {
        if (each_format == format && each_bits == bits) {
            return decoder;
        }
    }
    fail("has {}-bit samples of a kind that is not read; save it as 16-bit integers or 32-bit floats", bits);
}

/// A strip is a tile that is as wide as the picture.
std::vector<float> read_samples(TIFF* tiff, std::size_t width, std::size_t height, Decoder decoder, std::size_t bytes) {
    const bool tiled = TIFFIsTiled(tiff) != 0;
    const std::size_t across = tiled ? field_of<std::uint32_t>(tiff, TIFFTAG_TILEWIDTH) : width;
    const std::size_t down = tiled ? field_of<std::uint32_t>(tiff, TIFFTAG_TILELENGTH)
                                   : std::min<std::size_t>(field_of<std::uint32_t>(tiff, TIFFTAG_ROWSPERSTRIP), height);
    if (across * down == 0 || across * down > limits::max_image_pixels) {
        fail("is damaged: its tiles are {} by {}", across, down);
    }
    std::vector<float> samples(width * height);
    std::vector<std::byte> block(across * down * bytes);
    std::uint32_t index = 0;
    for (std::size_t top = 0; top < height; top += down) {
        for (std::size_t left = 0; left < width; left += across) {
            if ((tiled ? TIFFReadEncodedTile : TIFFReadEncodedStrip)(tiff, index++, block.data(), std::ssize(block)) <
                0) {
                fail("is cut off or damaged, from row {}", top);
            }
            for (std::size_t y = 0; y < std::min(down, height - top); ++y) {
                for (std::size_t x = 0; x < std::min(across, width - left); ++x) {
                    samples[(top + y) * width + left + x] = decoder(&block[(y * across + x) * bytes]);
                }
            }
        }
    }
    return samples;
}

/// In metres.
glm::vec2 cell_size_of(TIFF* tiff, double rows) {
    const auto scale = array_of<double>(tiff, 33550, TIFF_DOUBLE);
    const auto tie_point = array_of<double>(tiff, 33922, TIFF_DOUBLE);
    const auto keys = array_of<std::uint16_t>(tiff, 34735, TIFF_SHORT);
    if (scale.size() < 2 || !(std::abs(scale[0] * scale[1]) > 0 && std::abs(scale[0]) + std::abs(scale[1]) < 1e9)) {
        return {1, 1};
    }
    const glm::dvec2 cell(std::abs(scale[0]), std::abs(scale[1]));
    bool in_degrees = cell.y < 0.005;
    constexpr std::uint16_t model_type = 1024;
    constexpr std::uint16_t geographic = 2;
    for (std::size_t key = 4; key + 3 < keys.size(); key += 4) {
        in_degrees = keys[key] == model_type ? keys[key + 3] == geographic : in_degrees;
    }
    const double latitude = tie_point.size() >= 6 ? std::fmin(std::abs(tie_point[4] - cell.y * rows / 2), 89.5) : 0;
    return in_degrees ? cell * metres_per_degree * glm::dvec2(std::cos(glm::radians(latitude)), 1) : cell;
}

} // namespace

Mesh mesh_from_tiff(const Path& path) {
    TIFFSetWarningHandler(nullptr);
    TIFFSetErrorHandler(nullptr);
    const std::unique_ptr<TIFF, void (*)(TIFF*)> file(TIFFOpen(path.c_str(), "rm"), TIFFClose);
    TIFF* tiff = file.get();
    if (tiff == nullptr) {
        fail("is a TIFF that is cut off or damaged");
    }
    const std::uint64_t width = field_of<std::uint32_t>(tiff, TIFFTAG_IMAGEWIDTH);
    const std::uint64_t height = field_of<std::uint32_t>(tiff, TIFFTAG_IMAGELENGTH);
    const int photometric = field_of<std::uint16_t>(tiff, TIFFTAG_PHOTOMETRIC);
    if (field_of<std::uint16_t>(tiff, TIFFTAG_SAMPLESPERPIXEL) != 1 || photometric == PHOTOMETRIC_PALETTE) {
        fail("is in colour or has several channels, and a heightmap must have one");
    }
    if (std::min(width, height) < 2) {
        fail("is too small: a heightmap needs 2 by 2 heights");
    }
    check_triangle_count(2 * std::min<std::uint64_t>((width - 1) * (height - 1), limits::max_triangles));
    const Size size{static_cast<int>(width), static_cast<int>(height)};
    const int format = field_of<std::uint16_t>(tiff, TIFFTAG_SAMPLEFORMAT);
    const int bits = field_of<std::uint16_t>(tiff, TIFFTAG_BITSPERSAMPLE);
    std::vector<float> samples = read_samples(tiff, width, height, decoder_for(format, bits), bits / 8);

    const auto no_data_text = array_of<char>(tiff, 42113, TIFF_ASCII);
    const std::string_view text(no_data_text.data(), no_data_text.size());
    const auto no_data = static_cast<float>(parse_number(trim(text.substr(0, text.find('\0')))).value_or(NAN));
    // Floats with no stated value for it mark a hole by the most negative there is.
    std::replace_if(
        samples.begin(), samples.end(), [&](float sample) { return sample == no_data || std::abs(sample) > 1e30F; },
        NAN);
    if (format != SAMPLEFORMAT_UINT) {
        return mesh_from_heights(size, samples, cell_size_of(tiff, size.height));
    }
    for (const auto to_level = static_cast<float>(65535 / (std::exp2(bits) - 1)); float& sample : samples) {
        sample = photometric == PHOTOMETRIC_MINISWHITE ? 65535 - sample * to_level : sample * to_level;
    }
    return mesh_from_levels(size, std::move(samples));
}

} // namespace framelab
