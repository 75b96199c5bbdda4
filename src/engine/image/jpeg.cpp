#include "engine/image/jpeg.hpp"

#include "engine/core/error.hpp"
#include "engine/image/exif.hpp"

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
            jpeg_mem_src(&jpeg_, reinterpret_cast<const unsigned char*>(file.data()),
                         static_cast<unsigned long>(file.size()));
            jpeg_save_markers(&jpeg_, JPEG_APP0 + 1, 0xffff);
            jpeg_read_header(&jpeg_, TRUE);
        });
        check_image_size(jpeg_.image_width, jpeg_.image_height);
        return {static_cast<int>(jpeg_.image_width), static_cast<int>(jpeg_.image_height)};
    }

    /// Empty where it has none.
    [[nodiscard]] std::string exif() const {
        for (jpeg_saved_marker_ptr marker = jpeg_.marker_list; marker != nullptr; marker = marker->next) {
            if (std::string block(reinterpret_cast<const char*>(marker->data), marker->data_length);
                block.starts_with("Exif")) {
                return block;
            }
        }
        return {};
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
    const std::string exif = reader.exif();
    reader.read_pixels(image);
    turn_upright(image, bytes_of(exif));
    return image;
}

} // namespace framelab
