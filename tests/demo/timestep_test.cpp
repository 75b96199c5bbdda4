#include "demo/spheres/captions.hpp"
#include "demo/spheres/overlay.hpp"
#include "pictures.hpp"

namespace framelab {
namespace {

Json spheres_after(const Assignments& settings) {
    return finished_run("spheres", settings).report();
}

} // namespace

TEST(Timestep, TicksAndAlphaFollowTheAccumulator) {
    // Frames of 25 ms and ticks of 20.
    for (const auto& [frames, ticks, alpha] : {std::tuple("1", 1, 0.25), {"3", 1, 0.75}, {"4", 2, 0.0}}) {
        const Json loop =
            spheres_after({{"policy", "fixed"}, {"fps", "40"}, {"tick-rate", "50"}, {"frames", frames}})["loop"];
        EXPECT_EQ(loop["ticks"], ticks);
        EXPECT_NEAR(loop["alpha"].get<double>(), alpha, 1e-9);
    }
    EXPECT_EQ(spheres_after({})["loop"], Json({{"ticks", nullptr}, {"alpha", nullptr}}));
}

TEST(Timestep, AJumpFallsShortByHalfAStepOfItsFirstSpeed) {
    for (const int fps : {2, 10, 60, 144, 1000}) {
        const Json end = spheres_after({{"fps", std::to_string(fps)}, {"press", "0.5"}, {"time", "12"}});
        EXPECT_NEAR(end["blue"]["apex"].get<double>(), 250 - 500.0 / fps, 1e-3) << fps;
        EXPECT_NEAR(end["red"]["apex"].get<double>(), 225, 1e-9) << fps;
    }
}

TEST(Timestep, AFixedTimestepJumpsAlikeWhateverTheFramesDo) {
    EXPECT_TRUE(rc::check([] {
        const auto number = [](int least, int most) {
            return std::to_string(*rc::gen::resize(100, rc::gen::inRange(least, most)));
        };
        const Json end =
            spheres_after({{"policy", *rc::gen::element<std::string>("fixed", "interpolated", "extrapolated")},
                           {"tick-rate", "50"},
                           {"fps", number(1, 200)},
                           {"jitter", "4"},
                           {"seed", number(0, 1000)},
                           {"hitch", "0.7:" + number(0, 900)},
                           {"press", "0.5"},
                           {"time", "6"}});
        RC_ASSERT(std::abs(end["blue"]["apex"].get<double>() - 240) < 1e-9);
    }));
}

TEST(Timestep, APressIsSeenByTheFirstFrameThatStartsByThen) {
    const auto height_at = [](const char* press, const char* frames) {
        return simulation_of<spheres::Spheres>(
                   finished_run("spheres", {{"fps", "20"}, {"press", press}, {"frames", frames}}))
            .blue()
            .height;
    };
    EXPECT_EQ(height_at("0.5", "9"), 0);
    EXPECT_NEAR(height_at("0.5", "10"), 45, 1e-9);
    EXPECT_EQ(height_at("0.501", "10"), 0);
    EXPECT_NEAR(height_at("0", "1"), 45, 1e-9);
    // A press in the air does nothing, and one in the frame after the landing jumps again.
    EXPECT_EQ(height_at("0.5,1", "28"), 0);
    EXPECT_NEAR(height_at("0.5,1.45", "29"), 45, 1e-9);
}

TEST(Timestep, ExtrapolationOvershootsTheLanding) {
    // At 10 ticks a second the last tick falls 80 units, and the frame is half a tick later.
    const framelab::Run run = finished_run(
        "spheres",
        {{"policy", "extrapolated"}, {"tick-rate", "10"}, {"fps", "20"}, {"press", "0.1"}, {"time", "0.95"}});
    EXPECT_NEAR(simulation_of<spheres::Spheres>(run).blue().height, -40, 1e-9);
}

TEST(Timestep, APressIsLostOnlyIfItLastsOneFrameWithNoTick) {
    const auto end = [](const char* input, const char* presses) {
        return spheres_after({{"policy", "fixed"}, {"tick-rate", "10"}, {"input", input}, {"press", presses}});
    };
    EXPECT_EQ(end("frame", "0.25,0.25,0.45")["presses_lost"], 3);
    EXPECT_EQ(end("frame", "0.25")["blue"]["apex"], 0);
    EXPECT_EQ(end("frame", "0.3")["presses_lost"], 0);
    EXPECT_EQ(end("latched", "0.25")["presses_lost"], 0);
    EXPECT_NEAR(end("latched", "0.25")["blue"]["apex"].get<double>(), 200, 1e-9);
}

TEST(Timestep, TheSpiralOfDeathEndsAtTheClamp) {
    const framelab::Run run = finished_run("spheres", {{"policy", "fixed"}, {"tick-cost", "20"}, {"time", "10"}});
    EXPECT_EQ(run.report()["loop"]["ticks"], 15);
    EXPECT_EQ(run.frame().delta, 300ms);
    EXPECT_NEAR(run.report()["speeds"]["blue"].get<double>(), 250, 1e-6);

    const Assignments cheaper{{"policy", "fixed"}, {"tick-cost", "10"}, {"hitch", "1:200"}, {"time", "3"}};
    EXPECT_NEAR(in_milliseconds(finished_run("spheres", cheaper).frame().delta), 1000.0 / 60, 1e-3);
}

TEST(Timestep, TicksAddToASimulatedMachinesWork) {
    const framelab::Run run =
        finished_run("spheres", {{"policy", "fixed"}, {"tick-cost", "20"}, {"present", "immediate"}, {"time", "10"}});
    EXPECT_EQ((*run.pipeline())[run.frame().index].work.cpu, 302ms);
}

TEST(Timestep, UnderTheFollowingCameraBlueShakesUnlessItIsInterpolated) {
    const auto shake = [](const char* policy) {
        framelab::Run run =
            finished_run("spheres", {{"policy", policy}, {"tick-rate", "25"}, {"camera", "follow"}, {"time", "5"}});
        std::vector<float> places;
        for (int frame = 0; frame < 60; ++frame) { // through the end of a lap
            run.step();
            places.push_back(spheres::centres_of(simulation_of<spheres::Spheres>(run), spheres::camera_of(run))[1].x);
        }
        return std::ranges::max(places) - std::ranges::min(places);
    };
    EXPECT_GT(shake("fixed"), 8);
    EXPECT_LT(shake("interpolated"), 0.01);
}

TEST(Timestep, AStoredStateGoesOnAsTheRunDoes) {
    for (const std::string_view policy : policy_names) {
        const Assignments settings{
            {"policy", std::string(policy)}, {"tick-rate", "7"}, {"tick-cost", "30"}, {"input", "frame"},
            {"press", "0.3,0.7142,1.2"},     {"fps", "50"},      {"time", "1.1"}};
        framelab::Run run = finished_run("spheres", settings);
        framelab::Run restored = finished_run("spheres", {settings.begin(), settings.end() - 1});
        restored.restore(run.state());
        for (int frame = 0; frame < 60; ++frame) {
            run.step(20ms);
            restored.step(20ms);
        }
        EXPECT_EQ(restored.state()["simulation"], run.state()["simulation"]) << policy;
    }
}

TEST(Timestep, AStateWithoutTheLoopGoesOnFromTheTimeThatItHadGathered) {
    for (const char* policy : {"fixed", "interpolated"}) {
        framelab::Run run = finished_run("spheres", {{"policy", policy}, {"tick-rate", "10"}, {"time", "1.05"}});
        Json older = run.state();
        older["simulation"].erase("loop");
        older["simulation"][std::string(policy) + "_ns"] = 1'050'000'000;
        framelab::Run restored = run;
        restored.restore(older);
        for (int frame = 0; frame < 10; ++frame) {
            run.step();
            restored.step();
            EXPECT_NEAR(restored.report()["blue"]["x"].get<double>(), run.report()["blue"]["x"].get<double>(), 1e-5);
            EXPECT_NEAR(restored.report()["delta_scale"].get<double>(), run.report()["delta_scale"].get<double>(),
                        1e-6);
        }
    }
}

TEST(Captions, BluesCardHasTheCodeOfItsPolicyWithThisFramesNumbers) {
    const auto code_at = [](const char* policy) {
        return spheres::captions_of(
                   finished_run("spheres", {{"policy", policy}, {"fps", "40"}, {"tick-rate", "50"}, {"frames", "3"}}),
                   false)[1]
            .code;
    };
    EXPECT_EQ(code_at("delta")[0].code, "x += 300 * dt");
    EXPECT_EQ(code_at("delta")[1].note, "the same: dt / 50 ms = 0.50");
    EXPECT_EQ(code_at("interpolated")[1].note, "1 tick of 20 ms");
    EXPECT_EQ(code_at("interpolated")[3].note, "alpha = acc / tick = 0.75");
}

} // namespace framelab
