#include "demo/spheres/simulation.hpp"
#include "engine/run/readings.hpp"
#include "support.hpp"

namespace framelab {

TEST(Spheres, BlueCoversTheSameGroundAtAnyFrameRateAndRedDoesNot) {
    for (const int fps : {10, 20, 60, 144}) {
        Json report = report_of("spheres", {{"fps", std::to_string(fps)}, {"time", "3"}});
        EXPECT_NEAR(report["blue"]["distance"], 900, 1e-6) << fps;
        EXPECT_EQ(report["red"]["distance"], 45 * fps);
    }
}

TEST(Spheres, ResettingAtTheEdgeMakesEvenBlueDependOnTheRate) {
    EXPECT_NEAR(report_of("spheres", {{"fps", "144"}, {"time", "6"}})["blue"]["x"], -600, 1e-6);
    // 107 steps of 15 pass the edge, which leaves 13 of the 120.
    EXPECT_NEAR(report_of("spheres", {{"fps", "20"}, {"time", "6"}, {"wrap", "reset"}})["blue"]["x"], -800 + 13 * 15,
                1e-6);
}

TEST(Spheres, TheUnevenPresetPartsThem) {
    Json report = report_of("spheres", app_catalog().scene("spheres").preset("uneven").settings);
    EXPECT_LT(report["red"]["distance"].get<double>(), report["blue"]["distance"].get<double>() - 60);
}

TEST(Spheres, ANewCapLinesThemUpAndTheReadingsGoOn) {
    framelab::Run run = finished_run("spheres", {{"time", "10"}});
    run.apply(changed(run.settings(), {{"fps", "10"}}));
    EXPECT_EQ(run.report()["red"]["x"], run.report()["blue"]["x"]);
    run.step();
    EXPECT_NEAR(run.simulation().plotted().at(0), -15, 1e-6);
    EXPECT_EQ(run.report()["red"]["distance"], 601 * 15);
    EXPECT_NEAR(run.report()["red"]["error"], 6000 - 15, 1e-6);
}

TEST(Spheres, AClampDropsTheRestOfAStall) {
    Json report = report_of("spheres", {{"policy", "clamped"}, {"hitch", "1:2000"}, {"time", "4"}});
    EXPECT_DOUBLE_EQ(report["dropped_time"], 1.75);
    EXPECT_NEAR(report["blue"]["distance"], 675, 1e-6);
}

TEST(Spheres, TheFocusSwingsByDeltaTimeOrByFrame) {
    EXPECT_NEAR(report_of("spheres", {{"time", "1"}})["focus"], 0.5 + 0.5 * std::sin(3), 1e-9);
    EXPECT_NEAR(report_of("spheres", {{"time", "1"}, {"focus-timing", "frame"}})["focus"], 0.5 + 0.5 * std::sin(9),
                1e-9);
}

TEST(Spheres, TheCameraIsTheOriginals) {
    const spheres::Camera camera({640, 480}, {spheres::Viewpoint::original});
    const double depth = 1303.84 - 0.84366 * 50 + 0.53688 * 200;
    EXPECT_NEAR(camera.project({300, 50, 200}).x, 320 + 346.41 * 300 / depth, 0.01);
    EXPECT_NEAR(camera.project({300, 50, 200}).y, 240 - 346.41 * (0.53688 * 50 + 0.84366 * 200) / depth, 0.01);
    EXPECT_NEAR(camera.position_at(camera.depth({0, 50, -200})), 0.22, 0.005);
    EXPECT_NEAR(camera.pick(glm::vec2(camera.project({0, 0, 250})), {{{-800, 50, 200}, {-800, 50, -200}}}), 0.75, 1e-3);
    EXPECT_LT(spheres::Camera({2000, 200}, {}).project({0, 0, -500}).y, 200);
    const glm::vec2 from_above = spheres::Camera({640, 480}, {.pitch_degrees = 32.47}).depth_range();
    EXPECT_GT(from_above.y - from_above.x, 300);
}

TEST(Ships, EachLessonGivesItsAnalyticReadings) {
    const std::vector<std::tuple<const char*, const char*, double, double>> cases{
        {"cruise", "59.94", 599.4, 600}, {"jump", "10", 120, 150},
        {"jump", "60", 145, 150},        {"follow", "30", 1 - std::pow(1 / 3.0, 3), 1 - std::exp(-2)},
        {"wall", "20", 0.8, 0},          {"wall", "60", 0.4, 0},
        {"judder", "144", 84, 0},        {"uptime", "60", 18.75, 10}};
    for (const auto& [lesson, fps, naive, correct] : cases) {
        Json lane = report_of("ships", {{"lesson", lesson}, {"lanes", fps}})["lanes"][0];
        EXPECT_NEAR(lane["naive"], naive, 1e-4) << lesson;
        EXPECT_NEAR(lane["correct"], correct, 1e-4) << lesson;
    }
}

TEST(Ships, ALanesErrorIsAtItsOwnFrameTime) {
    Json lane = report_of("ships", {{"lanes", "10"}, {"time", "0.55"}})["lanes"][0];
    EXPECT_NEAR(lane["naive_error"], 25 - 150, 1e-6);
    EXPECT_NEAR(lane["correct_error"], 0, 1e-6);
}

TEST(TimecodeScene, TheDocumentedHitch) {
    Json report = report_of("timecode", {{"start", "00:09:05:04"}, {"hitch", "10:200"}, {"frames", "241"}});
    EXPECT_EQ(report["current"]["timecode"], "00:09:15:09");
    EXPECT_EQ(report["estimated"]["timecode"], "00:09:15:05");
    EXPECT_EQ(report["catch_up"]["timecode"], "00:09:15:06");
    EXPECT_NEAR(report["estimated"]["lag_frames"], 3.8, 1e-6);
}

TEST(TimecodeScene, TheEstimateRidesOutAnyHitch) {
    EXPECT_TRUE(rc::check([](std::uint32_t seed) {
        const std::string hitch =
            fmt::format("{}:{}", *rc::gen::inRange(1, 10), *rc::gen::resize(100, rc::gen::inRange(200, 5001)));
        Json report =
            report_of("timecode", {{"hitch", hitch}, {"jitter", "2"}, {"seed", std::to_string(seed)}, {"time", "30"}});
        RC_ASSERT(report["estimated"]["skipped"].get<int>() + report["estimated"]["repeated"].get<int>() == 0);
        RC_ASSERT(std::abs(report["catch_up"]["lag_frames"].get<double>()) < 0.3);
    }));
}

TEST(TimecodeScene, AJumpIsFollowedWithinThreeSamples) {
    for (const char* jump : {"9.99:3", "9.99:-3", "9.99:5000"}) {
        Json report = report_of("timecode", {{"jump", jump}, {"jitter", "2"}, {"frames", "242"}});
        EXPECT_EQ(report["estimated"]["timecode"], report["current"]["timecode"]) << jump;
    }
}

TEST(TimecodeScene, StopsDropoutsAndAShortBufferShow) {
    Json stopped = report_of("timecode", {{"stop", "1:5000"}});
    EXPECT_EQ(stopped["source"], "stopped");
    EXPECT_EQ(stopped["estimated"]["timecode"], stopped["current"]["timecode"]);
    Json lost = report_of("timecode", {{"dropout", "1:5000"}});
    EXPECT_EQ(lost["source"], "lost");
    EXPECT_EQ(lost["estimated"]["timecode"], "00:09:14:04");
    EXPECT_GT(report_of("timecode", {{"hitch", "1:500"}, {"buffer", "5"}})["estimated"]["overruns"], 0);
}

TEST(TimecodeScene, WhatTwoRatesCallForIsNoFault) {
    for (const char* fps : {"10", "60", "144"}) {
        Json lane = report_of("timecode", {{"fps", fps}, {"rate", "29.97df"}, {"time", "60"}})["estimated"];
        EXPECT_EQ(lane["skipped"].get<int>() + lane["repeated"].get<int>(), 0) << fps;
    }
}

using Runs = InFolder;

TEST_F(Runs, ALogDrivesASceneToItsEnd) {
    write_file("log.txt", "10\n20\n70\n");
    Json report = report_of("spheres", {{"trace", "log.txt"}});
    EXPECT_EQ(report["frames"], 3);
    EXPECT_NEAR(report["blue"]["distance"], 30, 1e-9);
}

TEST_F(Runs, OnePastALimitIsRefusedAndNotCutShort) {
    write_file("long.txt", "frame_ms\n80000000\n");
    write_file("short.txt", "frame_ms\n0.000001\n");
    EXPECT_THAT(refusal([] {
                    return report_of("spheres", {{"trace", "long.txt"}, {"frames", "200000"}});
                }),
                HasSubstr("ten years"));
    EXPECT_THAT(refusal([] {
                    return report_of("spheres", {{"trace", "short.txt"}, {"time", "10"}});
                }),
                HasSubstr("100,000,000 frames"));
}

TEST_F(Runs, TextInACsvStaysText) {
    CsvWriter csv("a.csv", CsvWriter::Runs::one);
    csv.add_row(finished_run("layers", {{"focus", "0"}, {"frames", "0"}}), "=a,\"b\"");
    csv.commit();
    EXPECT_THAT(read_file("a.csv"),
                testing::AllOf(testing::StartsWith("frame,time,frame_ms,focus,layers.0.position,layers.0.blur,"),
                               testing::EndsWith(",\"'=a,\"\"b\"\"\"\n")));
}

} // namespace framelab
