#include "demo/dof/blur_law.hpp"
#include "demo/spheres/camera.hpp"
#include "demo/spheres/simulation.hpp"
#include "engine/run/saved_run.hpp"
#include "pictures.hpp"

namespace framelab {

TEST_F(Drawing, TheOriginalsGroundAndSpheresLandWhereTheProjectionSays) {
    const Image picture =
        shot("spheres", {{"camera", "original"}, {"look", "papervision"}, {"dof", "off"}, {"fps", "30"}});
    const auto at = [&](double x, double y, double z) {
        const double scale = 346.41 / (1303.84 - 0.84366 * y + 0.53688 * z);
        return picture.at(static_cast<int>(320 + scale * x),
                          static_cast<int>(240 - scale * (0.53688 * y + 0.84366 * z)));
    };
    const Pixel ground{0x22, 0x44, 0x22};
    for (const double x : {-1, 1}) {
        for (const double z : {-1, 1}) {
            EXPECT_EQ(at(790 * x, 0, 490 * z), ground);
            EXPECT_NE(at(810 * x, 0, 490 * z), ground);
            EXPECT_NE(at(790 * x, 0, 510 * z), ground);
        }
    }
    // The middle of a sphere faces the eye.
    const glm::dvec3 centre(100, 50, 200);
    const double facing = glm::dot(glm::normalize(glm::dvec3(0, 1100, -700) - centre),
                                   glm::normalize(glm::dvec3(400, 600, -400) - centre));
    EXPECT_NEAR(at(100, 50, 200).r, std::lerp(255, 0x33, std::sqrt(1 - facing * facing)), 8);
    EXPECT_GT(at(-200, 50, -200).b, at(-200, 50, -200).r + 40);
    EXPECT_EQ(at(100 + 110, 50, 200), ground);
}

// Both have one focal length, but the edges of the small picture cut every outline that is drawn within.
TEST_F(Drawing, ZoomingInGivesTheMiddleOfALargerPicture) {
    for (int yaw = -180; yaw < 180; yaw += 23) {
        for (const char* pitch : {"-40", "32"}) {
            const auto seen = [&](const char* size, const char* zoom) {
                return shot("spheres", {{"camera", "original"},
                                        {"dof", "off"},
                                        {"yaw", std::to_string(yaw)},
                                        {"pitch", pitch},
                                        {"size", size},
                                        {"zoom", zoom}});
            };
            EXPECT_TRUE(alike(seen("96x64", "4"), seen("384x256", "1").cropped({144, 96, 96, 64}), 2, 0.05))
                << yaw << ' ' << pitch;
        }
    }
}

TEST_F(Drawing, EachOfPhongsTermsCanBeMeasuredOnASphere) {
    const glm::vec3 centre(100, 50, 200);
    const spheres::Camera camera({640, 480}, {spheres::Viewpoint::original});
    const auto alone = [&](const char* term) {
        return shot("spheres", {{"camera", "original"},
                                {"dof", "off"},
                                {"fps", "30"},
                                {"ambient", "0"},
                                {"diffuse", "0"},
                                {"specular", "0"},
                                {term, "1"},
                                {"shininess", "9"}});
    };
    const std::array pictures{alone("ambient"), alone("diffuse"), alone("specular")};
    for (int i = 0; i < 25; ++i) {
        const glm::ivec2 pixel = glm::ivec2(camera.project(centre)) + 6 * glm::ivec2(i % 5 - 2, i / 5 - 2);
        const glm::vec3 view = glm::normalize(camera.rays() * glm::vec3(glm::vec2(pixel) + 0.5F, 1));
        const float along = glm::dot(centre - camera.eye(), view);
        const float miss = glm::distance(camera.eye() + along * view, centre);
        const glm::vec3 point = camera.eye() + (along - std::sqrt(100 * 100 - miss * miss)) * view;
        const glm::vec3 normal = glm::normalize(point - centre);
        const glm::vec3 to_light = glm::normalize(spheres::light_position - point);
        const std::array expected{0.029F, 0.72F * std::max(glm::dot(normal, to_light), 0.0F),
                                  0.8F *
                                      std::pow(std::max(glm::dot(glm::reflect(-to_light, normal), -view), 0.0F), 9.0F)};
        for (std::size_t term = 0; term < pictures.size(); ++term) {
            EXPECT_NEAR(pictures[term].at(pixel.x, pixel.y).r, 255 * linear_to_srgb(expected[term]), 1.5) << term;
        }
    }
}

TEST_F(Drawing, ALensGivesTheFarEdgeTheLawsVarianceWithAnyAperture) {
    for (const char* aperture : {"disc", "hexagon", "gaussian"}) {
        const Image picture = shot("spheres", {{"camera", "original"},
                                               {"max-blur", "30"},
                                               {"look", "papervision"},
                                               {"frames", "0"},
                                               {"focus", "0"},
                                               {"method", "lens"},
                                               {"aperture", aperture}});
        const int edge =
            static_cast<int>(spheres::Camera({640, 480}, {spheres::Viewpoint::original}).project({0, 0, 500}).y);
        const auto light = [&](int y) { return srgb_to_linear(static_cast<float>(picture.at(320, y).g) / 255); };
        glm::dvec3 moments(0);
        for (int y = -35; y < 35; ++y) {
            moments += glm::dvec3(1, y, y * y) * static_cast<double>(light(edge + y + 1) - light(edge + y));
        }
        EXPECT_NEAR(std::sqrt(moments.z / moments.x - std::pow(moments.y / moments.x, 2)), sigma_of_box(30), 0.6)
            << aperture;
    }
}

TEST_F(Drawing, ADraftThroughTheLensRefinesToTheFullPicture) {
    const framelab::Run run = finished_run("spheres", {{"method", "lens"}, {"size", "160x120"}});
    int paints = 0;
    do {
        painter.paint(run, {.live = true});
        ++paints;
    } while (painter.is_preview());
    EXPECT_GT(paints, 3);
    EXPECT_TRUE(alike(read_picture(*painter.picture()), read_picture(Painter(renderer).paint(run))));
}

TEST_F(Drawing, ARenderScaleSoftensTheSceneButNotItsText) {
    for (const char* scene : {"spheres", "layers", "terrain"}) {
        const framelab::Run run = finished_run(scene, {{"size", "640x480"}, {"theme", "light"}});
        const Image whole_picture = read_picture(painter.paint(run));
        const Image scaled = read_picture(painter.paint(run, {.render_scale = 0.5}));
        const Rect clock{16, 453, 120, 14};
        EXPECT_THAT(difference(whole_picture, scaled).psnr.value(), testing::AllOf(testing::Gt(27), testing::Lt(55)))
            << scene;
        EXPECT_TRUE(alike(whole_picture.cropped(clock), scaled.cropped(clock), 20, 2)) << scene;
        EXPECT_TRUE(alike(read_picture(painter.paint(run)), whole_picture)) << scene;
    }
}

TEST_F(Drawing, NoBlurLeavesTheSpheresUntouched) {
    EXPECT_TRUE(alike(shot("spheres", {{"max-blur", "1"}, {"theme", "light"}}),
                      shot("spheres", {{"dof", "off"}, {"theme", "light"}})));
    // With no post-pass, a lit lamp is clipped to white before its outline is blended, and not after.
    EXPECT_TRUE(alike(shot("spheres", {{"max-blur", "1"}}), shot("spheres", {{"dof", "off"}}), 10, 0.05));
}

// Frames of 4 ms are shown at 168, 172, 176 and 180 ms, in the refresh from 166.7 to 183.3.
TEST_F(Drawing, EachStripOfATornPictureIsThatOfItsFrame) {
    for (const auto& [scene, setting, value] : std::vector<std::array<std::string, 3>>{{"spheres", "tiles", "off"},
                                                                                       {"spheres", "tiles", "on"},
                                                                                       {"layers", "method", "layers"},
                                                                                       {"ships", "lesson", "jump"},
                                                                                       {"terrain", "detail", "16"}}) {
        // The tiled pass plans a strip by the lit lamps that are in it, so it is tried by day.
        const char* theme = value == "on" ? "light" : "dark";
        const Image torn = shot(scene, {{setting, value},
                                        {"theme", theme},
                                        {"present", "immediate"},
                                        {"cpu", "1"},
                                        {"fps", "0"},
                                        {"time", "0.19"}});
        for (int frame = 40; frame <= 44; ++frame) {
            const auto row = [](int index) {
                return std::clamp(static_cast<int>(std::lround((0.24 * (index + 1) - 10) * 480)), 0, 480);
            };
            const Rect strip{0, row(frame), 640, row(frame + 1) - row(frame)};
            const Image whole_frame =
                shot(scene, {{setting, value}, {"theme", theme}, {"fps", "250"}, {"frames", std::to_string(frame)}});
            EXPECT_TRUE(
                alike(torn.cropped(strip), whole_frame.cropped(strip), value == "on" ? 12 : 0, value == "on" ? 0.2 : 0))
                << scene << ' ' << frame;
        }
    }
}

TEST_F(Drawing, ASimulatedScreenComesBackFromItsStoredState) {
    for (const char* scene : {"spheres", "timecode", "display"}) {
        framelab::Run run =
            finished_run(scene, {{"size", "320x240"}, {"present", "immediate"}, {"fps", "0"}, {"time", "0.703"}});
        run.apply(changed(run.settings(), {{"fps", "150"}}));
        run.step();
        run.wait_until(run.now() + 2ms);
        framelab::Run again = new_run(scene, {{"size", "320x240"}, {"present", "immediate"}, {"fps", "150"}});
        again.restore(run.state());
        EXPECT_TRUE(alike(read_picture(Painter(renderer).paint(again)), read_picture(painter.paint(run)))) << scene;
        run.step();
        again.step();
        EXPECT_EQ(again.report(), run.report());
    }
}

TEST_F(Drawing, CullingChangesNoPixel) {
    for (const char* time : {"0", "19", "44"}) {
        const Assignments flight{{"detail", "96"}, {"max-triangles", "32"}, {"size", "320x180"}, {"time", time}};
        Assignments unculled = flight;
        unculled.emplace_back("culling", "off");
        EXPECT_TRUE(alike(shot("terrain", flight), shot("terrain", unculled)));
        EXPECT_LT(report_of("terrain", flight)["submitted"], 96 * 96);
    }
}

TEST_F(Drawing, EverySceneComesBackFromItsStoredState) {
    for (const Scene* scene : all_scenes()) {
        framelab::Run run = finished_run(scene->name, {{"size", "480x360"}, {"hitch", "0.5:300"}});
        Settings moved = run.settings();
        moved.assign(scene->presets[0].settings);
        if (moved.effect_since(run.settings()) < Effect::restart) {
            run.apply(moved);
        }
        run.step(7'654'321ns);
        const SavedRun saved = parse_saved_runs(print_saved_runs({saved_run_of(run, true)}), app_catalog()).at(0);
        AssetStore store;
        Progress progress;
        framelab::Run again(*saved.scene, saved.settings, {store, progress});
        restore_state(again, saved.state);
        EXPECT_EQ(again.report(), run.report());
        EXPECT_TRUE(alike(read_picture(Painter(renderer).paint(again)), read_picture(painter.paint(run))))
            << scene->name;
    }
}

TEST_F(Drawing, EverySceneDrawsAtTheSmallestAndAtOddSizes) {
    for (const Scene* scene : all_scenes()) {
        for (const char* size : {"16x16", "1500x17", "19x700"}) {
            const Image picture = shot(scene->name, {{"size", size}, {"overlay", "on"}});
            EXPECT_FALSE(difference(picture, Image(picture.size, picture.at(0, 0))).identical()) << scene->name << size;
        }
    }
}

TEST(SavedRuns, ANewerFormatSaysSoAndACacheFolderIsNeverTaken) {
    EXPECT_THAT(refusal([] { return parse_saved_runs(R"({"version": 2})", app_catalog()); }),
                HasSubstr("newer format"));
    EXPECT_THAT(refusal([] { return parse_saved_runs("", app_catalog()); }), HasSubstr("no framelab settings"));
    const char* text =
        R"({"version": 1, "runs": [{"scene": "terrain", "time_ns": 0, "files": [], "settings": {"cache-dir": "/x", "detail": "8"}}]})";
    EXPECT_TRUE(parse_saved_runs(text, app_catalog())[0].settings.matches({{"cache-dir", ""}}));
}

TEST(SavedRuns, AWrongTypeIsNamedInPlainWords) {
    const char* text =
        R"({"version": 1, "runs": [{"scene": "spheres", "time_ns": 0, "files": [], "settings": {"fps": 60}}]})";
    EXPECT_EQ(refusal([&] { return parse_saved_runs(text, app_catalog()); }),
              "its settings are damaged, in --fps: type must be string, but is number");
}

} // namespace framelab
