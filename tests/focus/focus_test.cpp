#include "focus/band_plan.hpp"
#include "support.hpp"

namespace framelab {

TEST(BlurLaw, ABoxAndItsGaussianHaveOneVariance) {
    EXPECT_EQ(sigma_of_box(1), 0);
    EXPECT_DOUBLE_EQ(sigma_of_box(7), 2);
    EXPECT_DOUBLE_EQ((Lens{0.3, 10}.sigma(1.7, 960)), 4);
}

TEST(TileMask, ItsRectanglesCoverExactlyWhatIsWithinReach) {
    EXPECT_TRUE(rc::check([] {
        // Wide enough for rows of several words, and for a reach of more than one.
        const Size grid{*rc::gen::element(1, 13, 63, 64, 65, 128, 200), *rc::gen::inRange(1, 12)};
        const int reach = *rc::gen::element(0, 1, 2, 5, 64, 130);
        const auto seeds = *rc::gen::resize(10, rc::gen::container<std::vector<int>>(rc::gen::resize(
                                                    100, rc::gen::inRange(0, static_cast<int>(grid.area())))));
        TileMask mask(grid);
        for (const int seed : seeds) {
            mask.add(seed % grid.width, seed / grid.width);
        }
        std::vector<int> covered(grid.area());
        for (const Rect& rect : mask.grown(reach * 8, reach * 8).rects()) {
            for (int i = 0; i < rect.width * rect.height / 64; ++i) {
                ++covered.at((rect.y / 8 + i / (rect.width / 8)) * grid.width + rect.x / 8 + i % (rect.width / 8));
            }
        }
        for (int i = 0; i < std::ssize(covered); ++i) {
            const bool near = std::any_of(seeds.begin(), seeds.end(), [&](int seed) {
                return std::abs(seed % grid.width - i % grid.width) <= reach &&
                       std::abs(seed / grid.width - i / grid.width) <= reach;
            });
            RC_ASSERT(covered[i] == (near ? 1 : 0));
        }
    }));
}

TEST(BandPlan, APictureWithNoDetailNeedsNoWork) {
    const std::vector<TileSurvey> flat(std::size_t{80} * 60, {.slots = 1ULL << 63});
    EXPECT_TRUE(plan_bands(flat, {640, 480}, {0, 30}, true).bands.empty());
    EXPECT_EQ(plan_bands(flat, {640, 480}, {0, 30}, false).bands.size(), 1);
}

} // namespace framelab
