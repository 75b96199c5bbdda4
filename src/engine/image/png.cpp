#include "engine/image/png.hpp"

#include "engine/core/error.hpp"
#include "engine/image/exif.hpp"

#include <png.h>

#include <algorithm>
#include <array>
#include <bit>
#include <csetjmp>
#include <cstring>

namespace framelab {
namespace {

constexpr std::string_view recipe_keyword = "framelab";

/// Owns libpng's state, and turns its longjmp into an Error.
class PngState {
public:
    enum class Mode { read, write };

    explicit PngState(Mode mode)
        : png((mode == Mode::read ? png_create_read_struct : png_create_write_struct)(PNG_LIBPNG_VER_STRING, this,
                                                                                      on_error, on_warning)),
          info(png_create_info_struct(png)), mode_(mode) {}
    PngState(const PngState&) = delete;
    PngState& operator=(const PngState&) = delete;
    ~PngState() {
        if (mode_ == Mode::read) {
            png_destroy_read_struct(&png, &info, nullptr);
        } else {
            png_destroy_write_struct(&png, &info);
        }
    }

    /// `calls` must own nothing, since a failure jumps out of it past any destructor.
    template <typename Calls>
    void guarded(const Calls& calls) {
        if (setjmp(png_jmpbuf(png)) != 0) {
            fail("is a damaged PNG: {}", cause_.data());
        }
        calls();
    }

    png_structp png;
    png_infop info;

private:
    static void on_error(png_structp png, png_const_charp message) {
        auto& cause = static_cast<PngState*>(png_get_error_ptr(png))->cause_;
        std::strncpy(cause.data(), message, cause.size() - 1);
        png_longjmp(png, 1);
    }
    static void on_warning(png_structp /*png*/, png_const_charp /*message*/) {}

    Mode mode_;
    std::array<char, 200> cause_{};
};

class PngReader : PngState {
public:
    explicit PngReader(Bytes file) : PngState(Mode::read), rest_(file) {
        guarded([&] {
            png_set_read_fn(png, this, on_read);
            png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
            png_read_info(png, info);
        });
        check_image_size(png_get_image_width(png, info), png_get_image_height(png, info));
    }

    [[nodiscard]] Size size() const {
        return {static_cast<int>(png_get_image_width(png, info)), static_cast<int>(png_get_image_height(png, info))};
    }
    [[nodiscard]] bool has_colour_channels() const {
        return (png_get_color_type(png, info) & PNG_COLOR_MASK_COLOR) != 0;
    }

    /// Reads all rows into `target`, after `transform` has asked libpng for its layout.
    template <typename Element>
    void read(std::vector<Element>& target, void (*transform)(png_structp)) {
        const std::size_t stride = target.size() / size().height;
        guarded([&] {
            png_set_expand(png);
            transform(png);
            const int passes = png_set_interlace_handling(png);
            png_read_update_info(png, info);
            for (int pass = 0; pass < passes; ++pass) {
                for (std::size_t start = 0; start < target.size(); start += stride) {
                    png_read_row(png, reinterpret_cast<png_bytep>(&target[start]), nullptr);
                }
            }
            png_read_end(png, info);
        });
    }

    [[nodiscard]] bool has_sixteen_bits() const { return png_get_bit_depth(png, info) == 16; }

    /// As a JPEG would hold it.
    [[nodiscard]] std::string exif() const {
        png_uint_32 size = 0;
        png_bytep block = nullptr;
        png_get_eXIf_1(png, info, &size, &block);
        return size == 0 ? "" : std::string("Exif\0\0", 6).append(reinterpret_cast<const char*>(block), size);
    }

    [[nodiscard]] std::string saved_runs() const {
        png_textp texts = nullptr;
        const int count = png_get_text(png, info, &texts, nullptr);
        for (const png_text& text : std::span(texts, count)) {
            if (text.key == recipe_keyword) {
                return text.text;
            }
        }
        return {};
    }

private:
    static void on_read(png_structp png, png_bytep target, std::size_t count) {
        Bytes& rest = static_cast<PngReader*>(png_get_io_ptr(png))->rest_;
        if (count > rest.size()) {
            png_error(png, "it is cut off");
        }
        std::memcpy(target, rest.data(), count);
        rest = rest.subspan(count);
    }

    Bytes rest_;
};

} // namespace

Size png_size(Bytes file) {
    return PngReader(file).size();
}

Image decode_png(Bytes file, Depth depth) {
    PngReader reader(file);
    Image image(reader.size());
    if (depth == Depth::all_bits && reader.has_sixteen_bits()) {
        image.deep_pixels.resize(image.pixels.size());
        PngReader(file).read(image.deep_pixels, [](png_structp png) {
            png_set_gray_to_rgb(png);
            png_set_add_alpha(png, 0xffff, PNG_FILLER_AFTER);
            if constexpr (std::endian::native == std::endian::little) {
                png_set_swap(png);
            }
        });
    }
    reader.read(image.pixels, [](png_structp png) {
        png_set_scale_16(png);
        png_set_gray_to_rgb(png);
        png_set_add_alpha(png, 0xff, PNG_FILLER_AFTER);
    });
    image.saved_runs = reader.saved_runs();
    turn_upright(image, bytes_of(reader.exif()));
    return image;
}

GreyImage decode_grey_png(Bytes file) {
    PngReader reader(file);
    const std::size_t channels = reader.has_colour_channels() ? 3 : 1;
    GreyImage image{reader.size(), std::vector<std::uint16_t>(reader.size().area() * channels)};
    reader.read(image.levels, [](png_structp png) {
        png_set_expand_16(png);
        png_set_strip_alpha(png);
        if constexpr (std::endian::native == std::endian::little) {
            png_set_swap(png);
        }
    });
    for (std::size_t i = 0; channels == 3 && i < image.size.area(); ++i) {
        if (image.levels[3 * i] != image.levels[3 * i + 1] || image.levels[3 * i] != image.levels[3 * i + 2]) {
            fail("is a colour picture, and a heightmap must be grey");
        }
        image.levels[i] = image.levels[3 * i];
    }
    image.levels.resize(image.size.area());
    return image;
}

std::vector<std::byte> encode_png(const Image& image, std::string maker) {
    std::vector<std::byte> file;
    const auto on_write = [](png_structp png, png_bytep data, std::size_t count) {
        const Bytes bytes = std::as_bytes(std::span(data, count));
        auto& target = *static_cast<std::vector<std::byte>*>(png_get_io_ptr(png));
        target.insert(target.end(), bytes.begin(), bytes.end());
    };
    const bool opaque =
        std::all_of(image.pixels.begin(), image.pixels.end(), [](Pixel pixel) { return pixel.a == 255; });
    std::string keyword(recipe_keyword);
    std::string saved_runs = image.saved_runs;
    std::string software = "Software";

    PngState writer(PngState::Mode::write);
    writer.guarded([&] {
        png_set_write_fn(writer.png, &file, on_write, [](png_structp /*png*/) {});
        png_set_IHDR(writer.png, writer.info, image.size.width, image.size.height, 8,
                     opaque ? PNG_COLOR_TYPE_RGB : PNG_COLOR_TYPE_RGBA, PNG_INTERLACE_NONE,
                     PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
        png_set_compression_level(writer.png, 4);
        for (const auto& [key, value] : {std::pair(&software, &maker), {&keyword, &saved_runs}}) {
            png_text text{};
            text.compression = PNG_ITXT_COMPRESSION_NONE;
            text.key = key->data();
            text.text = value->data();
            png_set_text(writer.png, writer.info, &text, value->empty() ? 0 : 1);
        }
        png_write_info(writer.png, writer.info);
        if (opaque) {
            png_set_filler(writer.png, 0, PNG_FILLER_AFTER);
        }
        for (int y = 0; y < image.size.height; ++y) {
            png_write_row(writer.png, &image.at(0, y).r);
        }
        png_write_end(writer.png, nullptr);
    });
    return file;
}

bool is_png_made_by(Bytes file, std::string_view maker) {
    // `encode_png` puts it right after the header. Five zeros say that it is plain text, in no language.
    constexpr std::size_t type_of_second_chunk = 37;
    const std::string chunk = "iTXtSoftware" + std::string(5, 0) + std::string(maker);
    return file.size() > type_of_second_chunk + chunk.size() &&
           std::ranges::equal(file.subspan(type_of_second_chunk, chunk.size()), bytes_of(chunk));
}

} // namespace framelab
