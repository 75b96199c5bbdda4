#include "focus/aperture.hpp"
#include "focus/blur_law.hpp"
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

} // namespace framelab
