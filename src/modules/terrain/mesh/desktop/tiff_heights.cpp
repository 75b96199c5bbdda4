#include "modules/terrain/mesh/desktop/tiff_heights.hpp"

#include "engine/core/error.hpp"
#include "engine/core/limits.hpp"
#include "modules/terrain/mesh/desktop/geotiff.hpp"
#include "modules/terrain/mesh/desktop/map_keys.hpp"
#include "modules/terrain/mesh/heightmap.hpp"

#include <algorithm>
#include <array>
#include <cfloat>
#include <cstring>
#include <memory>

namespace framelab::terrain {
namespace {

template <typename T>
T field_of(TIFF* tiff, ttag_t tag) {
    T value{};
    TIFFGetFieldDefaulted(tiff, tag, &value);
    return value;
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
    fail("has {}-bit samples of a kind that is not read; convert it with `gdal_translate -ot Float64 IN.tif OUT.tif`",
         bits);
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

void turn_north_up(std::vector<float>& samples, std::ptrdiff_t width) {
    for (auto top = samples.begin(), bottom = samples.end() - width; top < bottom; top += width, bottom -= width) {
        std::swap_ranges(top, top + width, bottom);
    }
}

/// GDAL may keep a TIFF's place or scale in a second file, without which its shape would be wrong.
void check_side_files(const Path& path, const Georeference& geo) {
    const auto refuse = [](const Path& side_file) {
        fail("has its place or its scale in {}; `gdal_translate IN.tif OUT.tif` puts them inside",
             side_file.filename().string());
    };
    std::error_code ignored;
    for (const char* ending : {".tfw", ".TFW", ".tifw", ".wld"}) {
        if (const Path world_file = Path(path).replace_extension(ending);
            !geo.cell_size && exists(world_file, ignored)) {
            refuse(world_file);
        }
    }
    if (const Path auxiliary = path.string() + ".aux.xml"; is_regular_file(auxiliary, ignored)) {
        const InputFile file(auxiliary);
        if (file.text().find("<Scale>") != std::string_view::npos ||
            (!geo.cell_size && file.text().find("<GeoTransform>") != std::string_view::npos)) {
            refuse(auxiliary);
        }
        if (!geo.names_its_map && file.text().find("<SRS") != std::string_view::npos) {
            fail("has its map projection in {}; convert it with {}", auxiliary.filename().string(), warp_command);
        }
    }
}

/// Beside the stated value, files mark a hole by the ends of their type's range, or by −9999.
void open_holes(std::vector<float>& samples, const Georeference& geo, bool is_ground) {
    const auto stated = static_cast<float>(std::clamp<double>(geo.no_data.value_or(NAN), -FLT_MAX, FLT_MAX));
    std::replace_if(
        samples.begin(), samples.end(), [&](float sample) { return sample == stated || std::abs(sample) > 1e30F; },
        NAN);
    for (const float mark : {-99999.0F, -32768.0F, -32767.0F, -9999.0F, 32767.0F, 65535.0F}) {
        // It is a true height if there are others near it.
        const auto is_near = [&](float sample) { return sample != mark && std::abs(sample - mark) < 500; };
        if (is_ground && std::none_of(samples.begin(), samples.end(), is_near)) {
            std::replace(samples.begin(), samples.end(), mark, NAN);
        }
    }
}

} // namespace

Mesh mesh_from_tiff(const Path& path) {
    TIFFSetWarningHandler(nullptr);
    TIFFSetErrorHandler(nullptr);
    const Descriptor input = open_for_reading(path);
    // TIFFCleanup leaves the descriptor open.
    const std::unique_ptr<TIFF, void (*)(TIFF*)> file(open_tiff(input.get()), TIFFCleanup);
    TIFF* tiff = file.get();
    if (tiff == nullptr) {
        fail("is a TIFF that is cut off or damaged");
    }
    if (TIFFIsCODECConfigured(field_of<std::uint16_t>(tiff, TIFFTAG_COMPRESSION)) == 0) {
        fail("is compressed in a way that is not read here; convert it with `gdal_translate -co COMPRESS=DEFLATE "
             "IN.tif OUT.tif`");
    }
    const std::uint64_t width = field_of<std::uint32_t>(tiff, TIFFTAG_IMAGEWIDTH);
    const std::uint64_t height = field_of<std::uint32_t>(tiff, TIFFTAG_IMAGELENGTH);
    const int photometric = field_of<std::uint16_t>(tiff, TIFFTAG_PHOTOMETRIC);
    if (field_of<std::uint16_t>(tiff, TIFFTAG_SAMPLESPERPIXEL) != 1 || photometric == PHOTOMETRIC_PALETTE) {
        fail("is in colour or has several channels, and a heightmap must have one; `gdal_translate -b 1 IN.tif "
             "OUT.tif` keeps the "
             "first, and `gdal_calc.py -A IN.tif -B IN.tif --B_band=2 --calc='where(B, A, -32768)' --type=Float32 "
             "--outfile=OUT.tif` "
             "also makes holes where the second is zero");
    }
    if (std::min(width, height) < 2) {
        fail("is too small: a heightmap needs 2 by 2 heights");
    }
    check_triangle_count(2 * std::min<std::uint64_t>((width - 1) * (height - 1), limits::max_triangles));
    const Size size{static_cast<int>(width), static_cast<int>(height)};
    const int format = field_of<std::uint16_t>(tiff, TIFFTAG_SAMPLEFORMAT);
    const int bits = field_of<std::uint16_t>(tiff, TIFFTAG_BITSPERSAMPLE);
    std::vector<float> samples = read_samples(tiff, width, height, decoder_for(format, bits), bits / 8);

    const Georeference geo = georeference_of(tiff, size);
    check_side_files(path, geo);
    if (geo.starts_in_the_south) {
        turn_north_up(samples, size.width);
    }
    const bool is_ground = format != SAMPLEFORMAT_UINT || geo.cell_size;
    open_holes(samples, geo, is_ground);
    if (is_ground) {
        for (float& sample : samples) {
            sample *= geo.metres_per_sample;
        }
        return mesh_from_heights(size, samples, geo.cell_size.value_or(glm::vec2(1)));
    }
    for (const auto to_level = static_cast<float>(65535 / (std::exp2(bits) - 1)); float& sample : samples) {
        sample = photometric == PHOTOMETRIC_MINISWHITE ? 65535 - sample * to_level : sample * to_level;
    }
    return mesh_from_levels(size, std::move(samples));
}

} // namespace framelab::terrain
