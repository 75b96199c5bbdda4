#include "demo/dof/tiled/band_plan.hpp"
#include "engine/core/random.hpp"
#include "support.hpp"

namespace framelab {
namespace {

TileMask everywhere() {
    return TileMask::covering(std::array{whole({640, 480})}, {640, 480});
}

} // namespace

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

TEST(BandPlan, EachChangedTileIsFinishedOnceWithAllItsBands) {
    EXPECT_TRUE(rc::check([](std::uint64_t seed) {
        Random random(seed);
        const auto any_slot = [&] { return std::uint64_t{1} << static_cast<int>(random(0, 63.9F)); };
        std::vector<TileSurvey> survey(std::size_t{80} * 60, {.slots = any_slot()});
        for (int i = *rc::gen::inRange(0, 12); i > 0; --i) {
            TileSurvey& tile = survey.at(static_cast<std::size_t>(random(0, 4799)));
            tile = {.slots = tile.slots | any_slot(), .has_detail = 1};
        }
        const BandPlan plan = plan_bands(survey, {640, 480}, {random(0, 1), random(0, 100)}, everywhere());
        TileMask left = plan.changed - plan.accumulated;
        for (const Stack& stack : plan.stacks) {
            RC_ASSERT(!stack.bands.empty() && stack.bands.size() <= Stack::most_bands && (stack.tiles - left).empty());
            left = left - stack.tiles;
            for (std::size_t i = 0; i < plan.bands.size(); ++i) {
                const Band& band = plan.bands[i];
                const bool listed = std::count(stack.bands.begin(), stack.bands.end(), i) > 0;
                RC_ASSERT((listed ? stack.tiles - band.tiles : stack.tiles & band.tiles).empty());
                RC_ASSERT(!listed || band.factor > 1);
            }
        }
        RC_ASSERT(left.empty());
        left = plan.accumulated;
        for (const Band& band : plan.bands) {
            left = left - band.at_bottom;
        }
        RC_ASSERT(left.empty());
    }));
}

TEST(BandPlan, APictureWithNoDetailNeedsNoWork) {
    const std::vector<TileSurvey> flat(std::size_t{80} * 60, {.slots = 1ULL << 63});
    EXPECT_TRUE(plan_bands(flat, {640, 480}, {0, 30}, everywhere()).bands.empty());
}

} // namespace framelab
