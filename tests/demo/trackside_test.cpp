#include "demo/spheres/captions.hpp"
#include "engine/run/saved_run.hpp"
#include "pictures.hpp"

namespace framelab {

TEST(Trackside, BothSpheresAreWholeAndRoundAllAlongTheTrack) {
    for (const Size size : {Size{800, 600}, {1920, 1080}, {390, 700}, {1000, 220}}) {
        const spheres::Camera camera(size, {});
        for (const glm::vec3 centre : {glm::vec3(-800, 50, -200), {800, 50, -200}, {-800, 50, 200}, {0, 50, 200}}) {
            const glm::vec3 seen = camera.project(centre);
            const float stretch = glm::distance(centre, camera.eye()) / camera.depth(centre);
            const float radius = spheres::sphere_radius * seen.z * stretch;
            EXPECT_LT(stretch, 1.06);
            EXPECT_TRUE(seen.x > radius && seen.y > radius && seen.x + radius < static_cast<float>(size.width) &&
                        seen.y + radius < static_cast<float>(size.height))
                << size.width << ' ' << centre.x << ' ' << centre.z;
        }
    }
}

// The lens's blur is parallax, so it is the Gaussian's only if positions go by 1 / depth.
TEST(Trackside, TheBlurOfARealLensGrowsEvenlyWithPosition) {
    const spheres::Camera camera({640, 480}, {});
    for (const double position : {0.0, 0.15, 0.6, 1.0}) {
        EXPECT_NEAR(camera.position_at(camera.depth_at(position)), position, 1e-5);
        EXPECT_NEAR(camera.aperture_for(10) * camera.parallax(camera.depth_at(position), 0.15), 10 * (position - 0.15),
                    1e-3);
    }
    EXPECT_NEAR(camera.pick(camera.project({0, 50, -200}), {{{500, 50, 200}, {0, 50, -200}}}), 0.15, 0.03);
}

TEST_F(Drawing, TheFrameMarksLieOnTheGroundAndBlurWithIt) {
    const auto marks_contrast = [&](const char* focus) {
        const Image picture =
            shot("spheres", {{"overlay", "on"}, {"fps", "5"}, {"size", "1280x720"}, {"focus", focus}});
        const auto blue_at = [&](float x) {
            const glm::ivec2 pixel = spheres::Camera(picture.size, {}).project({x, -50, -280});
            return picture.at(pixel.x, pixel.y).b;
        };
        return blue_at(-500) - blue_at(-470);
    };
    EXPECT_GT(marks_contrast("0.15"), 100);
    EXPECT_LT(marks_contrast("1"), 60);
}

TEST_F(Drawing, ASphereHasAContactShadow) {
    const Image picture =
        shot("spheres", {{"dof", "off"}, {"fps", "30"}, {"size", "1280x720"}, {"diffuse", "0"}, {"ambient", "2"}});
    const auto green_at = [&](float x) {
        const glm::ivec2 pixel = spheres::Camera(picture.size, {}).project({x, -50, -255});
        return picture.at(pixel.x, pixel.y).g;
    };
    EXPECT_LT(green_at(-190), 0.7 * green_at(210));
}

TEST(Captions, AFrameHasItsOwnFiguresAndPlayHasTheMean) {
    const auto at = [](const char* time) {
        return finished_run("spheres", {{"fps", "20"}, {"hitch", "1:200"}, {"time", time}});
    };
    EXPECT_EQ(spheres::steps_of_frame(at("1.2")), "200 ms: red +15, blue +60");
    EXPECT_EQ(spheres::captions_of(at("1.2"), false)[0].speed, "75 units/s");
    EXPECT_EQ(spheres::captions_of(at("1.5"), false)[0].speed, "300 units/s");
    EXPECT_EQ(spheres::captions_of(at("1.5"), true)[0].speed, "210 units/s");
    EXPECT_EQ(at("1.2").report()["speeds"], Json({{"red", 75}, {"blue", 300}}));
    EXPECT_EQ(at("0").report()["speeds"]["red"], 0);
}

TEST(Captions, AheadAndBehindAreWhatThePictureShows) {
    const auto red_at = [](const char* time) {
        return spheres::captions_of(finished_run("spheres", {{"fps", "10"}, {"time", time}}), false)[0].standing;
    };
    EXPECT_EQ(red_at("2"), "300 units behind");
    // Red has gone 1,440 units, and is now in front of where it should be, on its second lap.
    EXPECT_EQ(red_at("9.6"), "lap 1, should be 2");
}

TEST(Captions, ASimulatedScreensLagIsShown) {
    const framelab::Run run = finished_run("spheres", {{"present", "fifo"}, {"fps", "0"}});
    const double lag_ms = run.report()["display"]["latency_ms"];
    EXPECT_NEAR(in_milliseconds(run.lag().value()), lag_ms, 1);
    EXPECT_EQ(spheres::captions_of(run, false)[1].standing, "seen 47 ms late");
    EXPECT_NEAR(spheres::on_time_when_seen(run).distance - run.report()["blue"]["distance"].get<double>(), 0.3 * lag_ms,
                0.3);
}

TEST(SavedRuns, AScreenshotThatNamesNoCameraHasTheOriginalOne) {
    const char* text = R"({"version": 1, "runs": [{"scene": "spheres", "time_ns": 0, "files": [], "settings": {}}]})";
    EXPECT_TRUE(parse_saved_runs(text, app_catalog())[0].settings.matches({{"camera", "original"}}));
}

} // namespace framelab
