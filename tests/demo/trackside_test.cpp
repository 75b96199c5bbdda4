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

TEST_F(Drawing, TheFrameMarksAreSharpAtAnyFocus) {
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
    EXPECT_GT(marks_contrast("1"), 100);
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

TEST_F(Drawing, ASphereRollsOnceInItsCircumference) {
    // Under the camera that follows it, blue stays in place. It takes 2π × 100 units in 40 frames.
    const auto face_after = [&](const char* frames) {
        const Image picture = shot("spheres", {{"dof", "off"},
                                               {"camera", "follow"},
                                               {"theme", "light"},
                                               {"size", "640x360"},
                                               {"fps", "20"},
                                               {"speed", "15.70796"},
                                               {"frames", frames}});
        const glm::ivec2 centre = spheres::Camera(picture.size, {}).project({71, 50, -200});
        Image face({36, 36});
        for (int i = 0; i < 36 * 36; ++i) {
            face.pixels[i] = picture.at(centre.x - 18 + i % 36, centre.y - 18 + i / 36);
        }
        return face;
    };
    EXPECT_GT(difference(face_after("60"), face_after("100")).psnr.value_or(99), 45);
    EXPECT_LT(difference(face_after("60"), face_after("70")).psnr.value_or(99), 20);
}

TEST_F(Drawing, ALampOutOfFocusIsStillBright) {
    // Spread by a σ of 3.8 pixels, a white disc of its 3.1 would keep 28% of its light at the centre.
    for (const char* tiles : {"on", "off"}) {
        const Image picture =
            shot("spheres", {{"focus", "0"}, {"tiles", tiles}, {"size", "1280x720"}, {"frames", "0"}});
        const glm::ivec2 lamp = spheres::Camera(picture.size, {}).project({0, -20, 480});
        EXPECT_EQ(picture.at(lamp.x, lamp.y).r, 255) << tiles;
    }
}

TEST_F(Drawing, APlayingPictureFromTheFocusStackIsCloseToThePausedOne) {
    for (const auto& [scene, floor] : {std::pair("spheres", 40), {"layers", 50}}) {
        framelab::Run run =
            finished_run(scene, {{"tiles", "on"}, {"size", "640x360"}, {"overlay", "off"}, {"frames", "0"}});
        Painter playing(renderer);
        playing.paint(run, {.live = true, .moving = true, .before_play = true});
        for (int moment = 0; moment < 8; ++moment) {
            for (int frame = 0; frame < 13; ++frame) {
                run.step();
            }
            renderer.has_filled_a_cache = false;
            const Image stacked = read_picture(playing.paint(run, {.live = true, .moving = true}));
            EXPECT_FALSE(renderer.has_filled_a_cache) << "all levels were made before play";
            const double psnr = difference(stacked, read_picture(painter.paint(run))).psnr.value_or(99);
            EXPECT_GT(psnr, floor) << scene << ' ' << moment;
        }
    }
}

TEST_F(Drawing, TheFocusStackFollowsAChangeOfTheScene) {
    framelab::Run run =
        finished_run("spheres", {{"tiles", "on"}, {"size", "320x180"}, {"overlay", "off"}, {"focus", "0.3"}});
    Painter playing(renderer);
    playing.paint(run, {.live = true, .moving = true, .before_play = true});
    for (const Assignments& change :
         std::vector<Assignments>{{{"yaw", "30"}}, {{"theme", "light"}}, {{"focus", "0.9"}}, {{"max-blur", "50"}}}) {
        run.apply(changed(run.settings(), change));
        for (int picture = 0; picture < 3; ++picture) {
            const Image stacked = read_picture(playing.paint(run, {.live = true, .moving = true}));
            EXPECT_GT(difference(stacked, read_picture(painter.paint(run))).psnr.value_or(99), 40) << change[0].first;
        }
    }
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
