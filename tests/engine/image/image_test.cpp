#include "engine/core/random.hpp"
#include "engine/image/resample.hpp"
#include "pictures.hpp"

// clang-format off
#include <cstdio>
#include <jpeglib.h>
// clang-format on

namespace framelab {
namespace {

Image noise(Size size, std::uint64_t seed) {
    Random random(seed);
    const auto level = [&] { return static_cast<std::uint8_t>(random(0, 255)); };
    return image_from(size, [&](int /*x*/, int /*y*/) {
        return Pixel{level(), level(), level(), static_cast<std::uint8_t>(level() + 1)};
    });
}

/// 32 by 16, black on the left and white on the right.
std::string halves_jpeg(char orientation) {
    jpeg_compress_struct jpeg{};
    jpeg_error_mgr errors{};
    jpeg.err = jpeg_std_error(&errors);
    jpeg_create_compress(&jpeg);
    std::array<unsigned char, 4096> storage{};
    unsigned char* bytes = storage.data();
    unsigned long size = storage.size();
    jpeg_mem_dest(&jpeg, &bytes, &size);
    jpeg.image_width = 32;
    jpeg.image_height = 16;
    jpeg.input_components = 1;
    jpeg.in_color_space = JCS_GRAYSCALE;
    jpeg_set_defaults(&jpeg);
    jpeg_start_compress(&jpeg, TRUE);
    const std::string exif =
        std::string("Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0", 25) + orientation + std::string(6, '\0');
    jpeg_write_marker(&jpeg, JPEG_APP0 + 1, reinterpret_cast<const JOCTET*>(exif.data()),
                      static_cast<unsigned>(exif.size()));
    std::array<JSAMPLE, 32> row{};
    std::fill(row.begin() + 16, row.end(), 255);
    for (JSAMPROW rows = row.data(); jpeg.next_scanline < jpeg.image_height;) {
        jpeg_write_scanlines(&jpeg, &rows, 1);
    }
    jpeg_finish_compress(&jpeg);
    jpeg_destroy_compress(&jpeg);
    return {bytes, bytes + size};
}

} // namespace

using Pictures = InFolder;

TEST_F(Pictures, APngKeepsItsPixelsAndItsRecipe) {
    Image image = noise({33, 17}, 1);
    image.saved_runs = "{\"name\": \"Снимок\"}";
    write_png("a.JPG", image);
    EXPECT_EQ(read_image("a.JPG").pixels, image.pixels);
    EXPECT_EQ(read_image("a.JPG").saved_runs, image.saved_runs);
}

TEST_F(Pictures, AJpegIsTurnedUpright) {
    write_file("a.jpg", halves_jpeg(6));
    const Image image = read_image("a.jpg");
    ASSERT_EQ(image.size, (Size{16, 32}));
    EXPECT_LT(image.at(8, 4).r, 5);
    EXPECT_GT(image.at(8, 28).r, 250);
}

TEST_F(Pictures, DamageIsNamed) {
    write_png("a.png", noise({64, 64}, 1));
    write_file("cut.png", read_file("a.png").substr(0, 2000));
    write_file("cut.jpg", halves_jpeg(1).substr(0, halves_jpeg(1).size() - 6));
    write_file("text.png", "hello");
    write_png("wide.png", Image({40'000, 1}));
    EXPECT_EQ(refusal([] { return read_image("cut.png"); }), "cut.png: is a damaged PNG: it is cut off");
    EXPECT_EQ(refusal([] { return read_image("cut.jpg"); }), "cut.jpg: is a damaged JPEG: it is cut off");
    EXPECT_THAT(refusal([] { return read_image("text.png"); }), HasSubstr("not a PNG or JPEG"));
    EXPECT_THAT(refusal([] { return read_image("wide.png"); }), HasSubstr("too large"));
}

TEST(Difference, OfTwoFlatPicturesIsAnalytic) {
    const Difference found = difference(Image({300, 20}, grey(100)), Image({300, 20}, grey(110)));
    EXPECT_EQ(found.differing_pixels, 6000);
    EXPECT_EQ(found.max_error, 10);
    EXPECT_NEAR(found.psnr.value(), 20 * std::log10(25.5), 1e-9);
    EXPECT_NEAR(found.ssim, (22'000 + 6.5025) / (22'100 + 6.5025), 1e-5);
}

TEST(Difference, OfACheckerAndItsMeanLeavesOnlyTheContrastTerm) {
    const Image checker = image_from({300, 20}, [](int x, int y) { return grey((x + y) % 2 == 0 ? 90 : 110); });
    EXPECT_NEAR(difference(checker, Image({300, 20}, grey(100))).ssim, 58.5225 / (100 + 58.5225), 1e-3);
}

TEST(Difference, SeesAlphaAlone) {
    const Difference found = difference(Image({2, 2}), Image({2, 2}, {0, 0, 0, 128}));
    EXPECT_FALSE(found.identical());
    EXPECT_FALSE(found.psnr);
}

TEST(Resample, KeepsPixelsAtTheirOwnSizeAndAveragesLight) {
    const Image image = noise({20, 10}, 2);
    EXPECT_EQ(fitted_to_height(image, {30, 10}).cropped({5, 0, 20, 10}).pixels, image.pixels);
    EXPECT_EQ(fitted_to_height(image, {30, 10}).at(4, 0).a, 0);
    EXPECT_EQ(
        fitted_to_height(image_from({64, 64}, [](int x, int y) { return grey((x + y) % 2 * 255); }), {16, 16}).at(8, 8),
        grey(188));
}

} // namespace framelab
