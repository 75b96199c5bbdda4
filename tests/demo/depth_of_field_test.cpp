#include "demo/dof/blur_law.hpp"
#include "engine/core/random.hpp"
#include "pictures.hpp"

#include <numeric>

namespace framelab {
namespace {

constexpr Size layer_size{640, 480};
constexpr Pixel clear_pixel{0, 0, 0, 0};

double light_of(Pixel pixel) {
    return srgb_to_linear(static_cast<float>(pixel.g) / 255);
}

/// The most by which the light along the middle row differs from a Gaussian edge, rising at the centre.
double misfit_of_edge(const Image& picture, double sigma) {
    double worst = 0;
    for (int x = 0; x < picture.size.width; ++x) {
        const double expected = 0.5 * std::erfc((picture.size.width / 2.0 - x - 0.5) / (sigma * std::sqrt(2)));
        worst = std::max(worst, std::abs(light_of(picture.at(x, picture.size.height / 2)) - expected));
    }
    return worst;
}

bool in_disc(int x, int y, double radius) {
    return std::hypot(x - 319.5, y - 239.5) < radius;
}

} // namespace

/// Each test runs on the plain pass, and on the tiled one.
class Blurring : public Drawing, public testing::WithParamInterface<const char*> {
protected:
    Blurring() {
        Random random(1);
        write_png("edge.png", image_from(layer_size, [](int x, int /*y*/) { return grey(x < 320 ? 0 : 255); }));
        write_png("half.png",
                  image_from(layer_size, [](int x, int /*y*/) { return x < 320 ? clear_pixel : grey(255); }));
        write_png("disc.png",
                  image_from(layer_size, [](int x, int y) { return in_disc(x, y, 100) ? grey(255) : clear_pixel; }));
        write_png("black.png", Image(layer_size));
        write_png("checker.png", image_from(layer_size, [](int x, int y) { return grey((x + y) % 2 * 255); }));
        write_png("noise.png",
                  image_from(layer_size, [&](int /*x*/, int /*y*/) { return grey(static_cast<int>(random(0, 256))); }));
    }

    Image layered(const std::string& method, const std::vector<std::string>& layers, double focus, double max_blur,
                  Assignments more = {}) {
        for (const std::string& layer : layers) {
            more.emplace_back("layer", layer);
        }
        more.insert(more.end(), {{"tiles", GetParam()},
                                 {"method", method},
                                 {"focus", std::to_string(focus)},
                                 {"max-blur", std::to_string(max_blur)}});
        return shot("layers", more);
    }
};

INSTANTIATE_TEST_SUITE_P(Tiles, Blurring, testing::Values("off", "on"));

TEST_P(Blurring, AnEdgeFollowsTheLawAtEveryBlur) {
    for (const auto& [method, misfit] : {std::pair("layers", 0.02), {"post", 0.035}}) {
        for (const double blur : {4.0, 5.5, 7.0, 9.7, 10.0, 11.0, 17.0, 23.0, 40.0, 64.0, 100.0}) {
            EXPECT_LT(misfit_of_edge(layered(method, {"edge.png@1"}, 0, blur), sigma_of_box(blur)), misfit)
                << method << blur;
        }
        EXPECT_LT(misfit_of_edge(layered(method, {"edge.png@1"}, 0, 30, {{"quality", "reference"}}), sigma_of_box(30)),
                  0.006)
            << method;
    }
}

TEST_P(Blurring, TheLookIsTheSameFrom360To2160Rows) {
    for (const int rows : {360, 2160}) {
        const Image picture =
            layered("post", {"edge.png@1"}, 0, 30, {{"size", fmt::format("{}x{}", rows * 4 / 3, rows)}});
        EXPECT_LT(misfit_of_edge(picture, sigma_of_box(30) * rows / 480), 0.025) << rows;
    }
}

TEST_P(Blurring, ASharpObjectLeaksNoHalo) {
    for (const double blur : {3.0, 12.0, 100.0}) {
        EXPECT_TRUE(alike(layered("post", {"disc.png@0", "black.png@1"}, 0, blur),
                          image_from(layer_size, [](int x, int y) { return grey(in_disc(x, y, 100) ? 255 : 0); })))
            << blur;
    }
}

TEST_P(Blurring, ABlurredForegroundSpreadsOverWhateverIsBehindIt) {
    for (const double blur : {8.0, 30.0, 100.0}) {
        for (const double focus : {1.0, 0.8, 0.4}) {
            EXPECT_LT(
                misfit_of_edge(layered("post", {"half.png@0", "black.png@1"}, focus, blur), sigma_of_box(blur * focus)),
                0.05)
                << blur << ' ' << focus;
        }
    }
}

TEST_P(Blurring, AnEdgeBetweenTwoLikeBlursGoesByTheNearerLayer) {
    for (const double blur : {13.0, 34.0, 66.0}) {
        EXPECT_LT(misfit_of_edge(layered("post", {"half.png@0.6", "black.png@1"}, 0, blur), sigma_of_box(0.6 * blur)),
                  GetParam() == std::string("on") ? 0.035 : 0.06)
            << blur;
        EXPECT_LT(misfit_of_edge(layered("post", {"half.png@0", "black.png@0.4"}, 1, blur), sigma_of_box(blur)), 0.05)
            << blur;
    }
}

TEST_P(Blurring, TheFaintEndOfAForegroundsEdgeIsThereToo) {
    for (const double blur : {30.0, 70.0, 76.0, 100.0}) {
        const std::vector<std::string> layers{"half.png@0", "black.png@1"};
        const int two_sigmas_out = 320 - static_cast<int>(2 * sigma_of_box(blur));
        EXPECT_NEAR(layered("post", layers, 1, blur).at(two_sigmas_out, 240).g,
                    layered("layers", layers, 1, blur).at(two_sigmas_out, 240).g, 10)
            << blur;
    }
}

TEST_P(Blurring, WhatIsInFocusKeepsItsPixels) {
    const Rect outside{0, 0, 180, 480};
    const Image expected = read_image("noise.png").cropped(outside);
    EXPECT_TRUE(alike(layered("post", {"disc.png@0", "noise.png@0.5"}, 0.5, 30).cropped(outside), expected));
    EXPECT_TRUE(alike(layered("layers", {"noise.png@0.5"}, 0.5, 30).cropped(outside), expected));
}

TEST_P(Blurring, ACheckerBlursTo188AndBordersStayClean) {
    for (const char* method : {"layers", "post"}) {
        EXPECT_TRUE(alike(layered(method, {"checker.png@1"}, 0, 20).cropped({20, 20, 600, 440}),
                          Image({600, 440}, grey(188)), 1, 1));
        EXPECT_TRUE(
            alike(layered(method, {"edge.png@1"}, 0, 60).cropped({500, 0, 140, 480}), Image({140, 480}, grey(255))));
        EXPECT_TRUE(alike(layered(method, {"disc.png@0"}, 0.7, 30, {{"background", "ffffff"}}),
                          Image(layer_size, grey(255)), 1, 0.1));
    }
}

TEST_P(Blurring, NothingPopsAsTheFocusMoves) {
    // The most pixels that jump in any one step of the focus, and the largest mean change.
    const auto worst_step = [&](const char* camera, const char* max_blur, const char* theme) {
        std::pair<int, double> worst;
        Image before;
        for (int step = 0; step <= 50; ++step) {
            const Image now = shot("spheres", {{"camera", camera},
                                               {"max-blur", max_blur},
                                               {"focus", std::to_string(0.3 + step * 0.002)},
                                               {"size", "480x360"},
                                               {"theme", theme},
                                               {"tiles", GetParam()}});
            if (step > 0) {
                const int jumped = std::inner_product(
                    before.pixels.begin(), before.pixels.end(), now.pixels.begin(), 0, std::plus<>(),
                    [](Pixel a, Pixel b) {
                        return std::max({std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b)}) > 16 ? 1 : 0;
                    });
                worst = {std::max(worst.first, jumped), std::max(worst.second, difference(before, now).mean_error)};
            }
            before = now;
        }
        return worst;
    };
    const auto [jumped, mean_change] = worst_step("original", "30", "dark");
    // Single pixels beside an outline may jump, when they join the band of the object next to them.
    EXPECT_LE(jumped, 25);
    // A bound of 0.03 cannot hold: the blur of the ground's fine lines truly changes with each step, and even
    // `--quality reference` changes by 0.064 here.
    EXPECT_LT(mean_change, 0.045);
    if (GetParam() == std::string("off")) {
        EXPECT_LE(worst_step("trackside", "20", "light").first, 25); // where the tiled pass lets a row of lamps jump
    }
}

TEST_P(Blurring, ASlopeShowsNoBandsAndNoTraceOfAnEarlierPicture) {
    const bool is_tiled = GetParam() == std::string("on");
    // The trackside's lamps are seven times as bright as white, and so are the errors around them.
    for (const auto& [camera, floor] : {std::pair("original", is_tiled ? 42 : 48), {"trackside", is_tiled ? 38 : 44}}) {
        for (const char* focus : {"0", "0.45", "1"}) {
            Assignments lens{{"camera", camera},    {"focus", focus},    {"max-blur", "60"},
                             {"tiles", GetParam()}, {"size", "640x480"}, {"overlay", "off"}};
            const Image fast = shot("spheres", lens);
            EXPECT_TRUE(alike(fast, read_picture(Painter(renderer).paint(finished_run("spheres", lens)))));
            lens.emplace_back("quality", "reference");
            EXPECT_GT(difference(fast, shot("spheres", lens)).psnr, floor) << camera << ' ' << focus;
        }
    }
}

TEST_P(Blurring, FlashsKernelIsABoxOnSrgbValues) {
    const Image picture = layered("layers", {"edge.png@1"}, 0, 4, {{"kernel", "flash"}});
    const std::array<double, 6> covered{0, 0.5, 1.5, 2.5, 3.5, 4};
    for (int i = 0; i < 6; ++i) {
        EXPECT_NEAR(picture.at(317 + i, 240).g, 255 * covered[i] / 4, 1);
    }
}

TEST_P(Blurring, NothingIsBlurredAgainWhileNothingChanges) {
    framelab::Run run = finished_run("layers", {{"focus", "0.4"}, {"overlay", "off"}, {"size", "320x240"}});
    const Image first = read_picture(painter.paint(run));
    const std::size_t passes = renderer.device.passes();
    run.step();
    EXPECT_TRUE(alike(read_picture(painter.paint(run)), first));
    EXPECT_EQ(renderer.device.passes(), passes);
}

} // namespace framelab
