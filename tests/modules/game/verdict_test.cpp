#include "engine/core/random.hpp"
#include "modules/game/summary.hpp"
#include "support.hpp"

namespace framelab::game {
namespace {

struct Moment {
    double time;
    int frame;
    double fps;
    int seed;
};
using Drawing = std::function<std::vector<Rect>(Moment)>;

Recording recording_of(const Drawing& draw, double fps, int seed = 0) {
    Recording run{.rate = {fps}, .achieved = {fps}};
    for (int frame = 0; frame <= 1.5 * fps; frame += fps > 100 ? 5 : 1) {
        Image image({200, 120});
        for (const Rect box : draw({frame / fps, frame, fps, seed})) {
            const Rect part = box.within(image.size);
            image.paste(Image(part.size(), {255, 255, 255}), part.x, part.y);
        }
        run.shots.push_back({Hertz{fps}.time_of(frame), image});
    }
    return run;
}

Json verdict_on(const Drawing& draw) {
    const Recordings all{
        recording_of(draw, 60), recording_of(draw, 60), {recording_of(draw, 30), recording_of(draw, 144)}};
    Progress progress;
    return json_of(judge(
        all, [&](Reroll how) { return recording_of(draw, 60, how == Reroll::other_seeds ? 1 : 0); }, progress));
}

Rect square(double x, int y = 50, int side = 10) {
    return {static_cast<int>(x), y, side, side};
}

} // namespace

TEST(GameVerdict, FindsTheSpeedOfAStepPerFrameAndOfOneThatIsRoundedDown) {
    const Json per_frame = verdict_on([](Moment now) { return std::vector{square(now.frame)}; });
    EXPECT_EQ(per_frame["verdict"], "dependent");
    EXPECT_DOUBLE_EQ(per_frame["runs"][0]["speed"], 0.5);
    EXPECT_DOUBLE_EQ(per_frame["runs"][2]["speed"], 2.4);
    // At 110 pixels a second the steps are 3, 1 and 0 pixels: 90, 60 and 0 a second.
    const Json rounded =
        verdict_on([](Moment now) { return std::vector{square(now.frame * std::floor(110 / now.fps))}; });
    EXPECT_NEAR(rounded["runs"][0]["speed"], 1.5, 0.05);
    EXPECT_TRUE(rounded["runs"][2]["speed"].is_null());
}

TEST(GameVerdict, CorrectMotionPassesAtAnySpeedAndSizeIfItIsAFrameEarlyOrLate) {
    for (int seed = 0; seed < 6; ++seed) {
        const Json verdict = verdict_on([&](Moment now) {
            std::vector<Rect> boxes;
            for (int thing = 0; thing < 3; ++thing) {
                const auto random = [&](int part) { return random_share(seed, 3 * thing + part); };
                const double time = now.time + (2 * random(0) - 1) / now.fps;
                boxes.push_back(square(100 + 80 * std::sin(8 * random(1) * time), 20 + 30 * thing,
                                       2 + static_cast<int>(10 * random(2))));
            }
            return boxes;
        });
        EXPECT_EQ(verdict["verdict"], "independent") << seed;
    }
}

TEST(GameVerdict, OneWrongThingBesideARightOneIsFoundAndPlaced) {
    const Json verdict = verdict_on([](Moment now) {
        return std::vector{square(100 * now.time, 20), square(now.frame / 2.0, 80)};
    });
    EXPECT_EQ(verdict["verdict"], "dependent");
    EXPECT_TRUE(verdict["runs"][2]["speed"].is_null());
    EXPECT_EQ(verdict["runs"][2]["first_difference"]["y"], 80);
}

TEST(GameVerdict, AnFpsCounterAccusesNoGameAndIsNoMotion) {
    const auto with_counter = [](int y, double speed) {
        return verdict_on([=](Moment now) {
            return std::vector{Rect{5, y, now.time < 1 ? 5 : static_cast<int>(now.fps / 4), 8},
                               square(speed * now.time, 90)};
        });
    };
    EXPECT_EQ(with_counter(2, 100)["verdict"], "independent");
    EXPECT_EQ(with_counter(50, 100)["reason"], "unclear_readout");
    EXPECT_EQ(with_counter(2, 0)["reason"], "nothing_moves");
}

TEST(GameVerdict, ACountdownOfFramesIsNoFpsCounter) {
    const auto countdown = [](Moment now) {
        return std::vector{Rect{90, 2, 30 - 8 * (now.frame / 60), 8}, square(100 * now.time, 90)};
    };
    EXPECT_EQ(verdict_on(countdown)["reason"], "unclear_readout");
}

TEST(GameVerdict, FlickerFromAFixedSeedAccusesNoGame) {
    const auto sparks = [](Moment now) {
        std::vector boxes{square(100 * now.time, 100)};
        for (int spark = 0; spark < 4; ++spark) {
            const int draw = 8 * now.frame + 2 * spark;
            boxes.push_back(square(170 * random_share(0, draw), static_cast<int>(70 * random_share(0, draw + 1)), 20));
        }
        return boxes;
    };
    EXPECT_EQ(verdict_on(sparks)["reason"], "chance");
}

TEST(GameVerdict, ChanceDuringPlayAccusesNoGameAndARandomLevelExcusesNone) {
    const auto spawning = [](Moment now) {
        const double place = random_share(now.seed, static_cast<std::int64_t>(now.fps / 2));
        return now.time < 0.5 ? std::vector<Rect>()
                              : std::vector{square(100 * now.time, 20 + static_cast<int>(60 * place))};
    };
    EXPECT_EQ(verdict_on(spawning)["reason"], "chance");
    const auto braking = [](Moment now) {
        return std::vector{square(150 * random_share(now.seed, 0), 30), square(100 * now.time, 100),
                           square(150 * (1 - std::pow(0.98, now.frame)))};
    };
    EXPECT_EQ(verdict_on(braking)["verdict"], "dependent");
}

} // namespace framelab::game
