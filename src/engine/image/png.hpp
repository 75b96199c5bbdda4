// Reading and writing PNG, with the text in which a screenshot keeps its settings.
#pragma once

#include "engine/image/image.hpp"
#include "engine/platform/output_file.hpp"

namespace framelab {

/// A grey picture at its full depth; 8 bits are widened to 16.
struct GreyImage {
    Size size;
    std::vector<std::uint16_t> levels;
};

// Errors here give the cause alone.

[[nodiscard]] Size png_size(Bytes file);
/// Any PNG. Gamma and colour profiles are not applied: values are compared as they are stored.
[[nodiscard]] Image decode_png(Bytes file, Depth depth = Depth::eight_bits);
/// Refuses a picture that has any colour in it.
[[nodiscard]] GreyImage decode_grey_png(Bytes file);
/// Stores the image's saved runs in an iTXt chunk named "framelab", and any `maker` in one named "Software".
[[nodiscard]] std::vector<std::byte> encode_png(const Image& image, std::string maker = {});
[[nodiscard]] bool is_png_made_by(Bytes file, std::string_view maker);

inline void save_png(const Image& image, OutputFile& file) {
    file.write(encode_png(image));
    file.commit();
}

} // namespace framelab
