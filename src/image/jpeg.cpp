#include "image/jpeg.hpp"

#include "core/error.hpp"

#include <algorithm>
#include <array>
#include <csetjmp>
#include <cstdio>

// These two need <cstdio> first, and this order.
// clang-format off
#include <jpeglib.h>
#include <jerror.h>
// clang-format on

namespace framelab {
namespace {

/// Exif's orientation, 1 to 8, from an APP1 segment; 1 where it has none.
int exif_orientation(std::string_view segment) {
    if (!segment.starts_with(std::string_view("Exif\0\0", 6))) {
        return 1;
    }
    const std::string_view tiff = segment.substr(6);
    const auto number = [&](std::size_t at, std::size_t bytes) {
        std::size_t value = 0;
        for (std::size_t i = 0; i < bytes && at + bytes <= tiff.size(); ++i) {
            value = value * 256 + static_cast<std::uint8_t>(tiff[at + (tiff[0] == 'M' ? i : bytes - 1 - i)]);
        }
        return value;
    };
    const std::size_t directory = number(4, 4);
    for (std::size_t i = 0; i < number(directory, 2); ++i) {
        if (const std::size_t entry = directory + 2 + 12 * i; number(entry, 2) == 0x112) {
            return std::clamp(static_cast<int>(number(entry + 8, 2)), 1, 8);
        }
    }
    return 1;
}

Image turned_upright(const Image& stored, int orientation) {
    const bool transposed = orientation >= 5;
    const bool mirrored = orientation == 2 || orientation == 3 || orientation >= 7;
    const bool flipped = orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
    const auto [width, height] = stored.size;
    Image upright(transposed ? Size{height, width} : stored.size);
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) {
            (transposed ? upright.at(y, x) : upright.at(x, y)) =
                stored.at(mirrored ? width - 1 - x : x, flipped ? height - 1 - y : y);
        }
    }
    return upright;
}

/// Owns libjpeg's state, and turns its longjmp into an Error.
class JpegReader {
public:
    JpegReader() {
        jpeg_.err = jpeg_std_error(&errors_);
        errors_.error_exit = on_error;
        errors_.emit_message = on_message;
        jpeg_create_decompress(&jpeg_);
        jpeg_.client_data = this;
    }
    JpegReader(const JpegReader&) = delete;
    JpegReader& operator=(const JpegReader&) = delete;
    ~JpegReader() { jpeg_destroy_decompress(&jpeg_); }

    Size read_header(Bytes file) {
        guarded([&] {
            jpeg_mem_src(&jpeg_, reinterpret_cast<const unsigned char*>(file.data()), file.size());
            jpeg_save_markers(&jpeg_, JPEG_APP0 + 1, 0xffff);
            jpeg_read_header(&jpeg_, TRUE);
        });
        check_image_size(jpeg_.image_width, jpeg_.image_height);
        return {static_cast<int>(jpeg_.image_width), static_cast<int>(jpeg_.image_height)};
    }

    [[nodiscard]] int orientation() const {
        int found = 1;
        for (jpeg_saved_marker_ptr marker = jpeg_.marker_list; marker != nullptr && found == 1; marker = marker->next) {
            found = exif_orientation({reinterpret_cast<const char*>(marker->data), marker->data_length});
        }
        return found;
    }

    void read_pixels(Image& image) {
        const bool inks = jpeg_.num_components == 4;
        guarded([&] {
            jpeg_.out_color_space = inks ? JCS_CMYK : JCS_EXT_RGBA;
            jpeg_start_decompress(&jpeg_);
            for (int y = 0; y < image.size.height; ++y) {
                JSAMPROW row = &image.at(0, y).r;
                jpeg_read_scanlines(&jpeg_, &row, 1);
            }
            jpeg_finish_decompress(&jpeg_);
        });
        // Inks are stored inverted, so each is the light that it lets through.
        for (Pixel& pixel : std::span(image.pixels).first(inks ? image.pixels.size() : 0)) {
            const auto through = [&](int ink) { return static_cast<std::uint8_t>((ink * pixel.a + 127) / 255); };
            pixel = {through(pixel.r), through(pixel.g), through(pixel.b)};
        }
    }

private:
    /// `calls` must own nothing, since a failure jumps out of it past any destructor.
    template <typename Calls>
    void guarded(const Calls& calls) {
        if (setjmp(escape_) != 0) {
            std::array<char, JMSG_LENGTH_MAX> cause{};
            errors_.format_message(reinterpret_cast<j_common_ptr>(&jpeg_), cause.data());
            fail("is a damaged JPEG: {}", errors_.msg_code == JWRN_JPEG_EOF ? "it is cut off" : cause.data());
        }
        calls();
    }

    static void on_error(j_common_ptr jpeg) { std::longjmp(static_cast<JpegReader*>(jpeg->client_data)->escape_, 1); }

    /// libjpeg only warns of missing data, and paints the rest grey.
    static void on_message(j_common_ptr jpeg, int /*level*/) {
        if (jpeg->err->msg_code == JWRN_JPEG_EOF || jpeg->err->msg_code == JWRN_HIT_MARKER) {
            on_error(jpeg);
        }
    }

    jpeg_decompress_struct jpeg_{};
    jpeg_error_mgr errors_{};
    std::jmp_buf escape_{};
};

} // namespace

Size jpeg_size(Bytes file) {
    return JpegReader().read_header(file);
}

Image decode_jpeg(Bytes file) {
    JpegReader reader;
    Image image(reader.read_header(file));
    const int orientation = reader.orientation();
    reader.read_pixels(image);
    if (orientation != 1) {
        return turned_upright(image, orientation);
    }
    return image;
}

} // namespace framelab
