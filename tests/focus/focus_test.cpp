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
        const Size grid{*rc::gen::inRange(1, 20), *rc::gen::inRange(1, 20)};
        const int reach = *rc::gen::inRange(0, 6);
        const auto seeds = *rc::gen::container<std::set<int>>(rc::gen::inRange(0, 1200));
        const TileMask mask = TileMask::where(grid, [&](std::size_t i) { return seeds.contains(static_cast<int>(i)); });
        std::vector<int> covered(grid.area());
        for (const Rect& rect : mask.grown(reach * 8, reach * 8).rects()) {
            for (int i = 0; i < rect.width * rect.height / 64; ++i) {
                ++covered.at((rect.y / 8 + i / (rect.width / 8)) * grid.width + rect.x / 8 + i % (rect.width / 8));
            }
        }
        for (int i = 0; i < std::ssize(covered); ++i) {
            const bool near = std::any_of(seeds.begin(), seeds.end(), [&](int seed) {
                return seed < std::ssize(covered) && std::abs(seed % grid.width - i % grid.width) <= reach &&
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
