#include "demo/dof/aperture.hpp"
#include "demo/dof/blur_bands.hpp"
#include "demo/dof/blur_law.hpp"
#include "support.hpp"

#include <glm/glm.hpp>

namespace framelab {

TEST(BlurLaw, ABoxAndItsGaussianHaveOneVariance) {
    EXPECT_EQ(sigma_of_box(1), 0);
    EXPECT_DOUBLE_EQ(sigma_of_box(7), 2);
    EXPECT_DOUBLE_EQ((Lens{0.3, 10}.sigma(1.7, 960)), 4);
}

TEST(Aperture, EveryShapeIsCentredWithAVarianceOfOneAlongEachAxis) {
    for (const Aperture shape : {Aperture::disc, Aperture::hexagon, Aperture::gaussian}) {
        for (const int count : {63, 64, 1024}) {
            glm::vec2 sum(0);
            glm::vec2 squares(0);
            for (const glm::vec2 point : aperture_points(shape, count)) {
                sum += point;
                squares += point * point / static_cast<float>(count);
            }
            EXPECT_LT(glm::length(sum), 1e-3);
            EXPECT_NEAR(squares.x, 1, 0.1) << count;
            EXPECT_NEAR(squares.x + squares.y, 2, 1e-3);
        }
    }
    // A disc's rim is two of its σ out.
    for (const glm::vec2 point : aperture_points(Aperture::disc, 1024)) {
        EXPECT_LT(glm::length(point), 2.01);
    }
}

TEST(BlurBands, TheyHalveFromTheWidestAndAddUpToTheirSigma) {
    std::vector<std::pair<double, int>> found;
    for (const BlurBand& band : blur_field(16, Quality::fast).bands) {
        found.emplace_back(band.sigma, band.factor);
    }
    EXPECT_THAT(found, testing::ElementsAre(std::pair(1.37, 2), std::pair(2, 2), std::pair(4, 4), std::pair(8, 4),
                                            std::pair(16, 8)));
    // 1 3 3 1 has a variance of 3/4. It is applied down and up, at full size and again at half size.
    const double texel_sigma = blur_field(8, Quality::fast).bands.back().texel_sigma;
    EXPECT_NEAR(16 * texel_sigma * texel_sigma + 1.5 + 4 * 1.5, 64, 1e-9);
    EXPECT_TRUE(blur_field(0, Quality::fast).bands.empty());
    EXPECT_EQ(blur_field(0.2, Quality::reference).sharp_until, 0.2);
}

} // namespace framelab
