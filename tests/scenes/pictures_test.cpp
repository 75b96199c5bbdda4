#include "pictures.hpp"
#include "run/recipe.hpp"
#include "scenes/spheres/simulation.hpp"

namespace framelab {

TEST_F(Drawing, TheOriginalsGroundAndSpheresLandWhereTheProjectionSays) {
    const Image picture = shot("spheres", {{"look", "papervision"}, {"dof", "off"}, {"fps", "30"}});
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

// Both have one focal length, but the edges of the small picture clip the ground's triangles many times over.
TEST_F(Drawing, ZoomingInGivesTheMiddleOfALargerPicture) {
    for (int yaw = -180; yaw < 180; yaw += 23) {
        for (const char* pitch : {"-40", "32"}) {
            const auto seen = [&](const char* size, const char* zoom) {
                return shot(
                    "spheres",
                    {{"dof", "off"}, {"yaw", std::to_string(yaw)}, {"pitch", pitch}, {"size", size}, {"zoom", zoom}});
            };
            EXPECT_TRUE(alike(seen("98x62", "4"), seen("392x248", "1").cropped({147, 93, 98, 62}), 2, 0.05))
                << yaw << ' ' << pitch;
        }
    }
}

TEST_F(Drawing, NoBlurLeavesTheSpheresUntouched) {
    EXPECT_TRUE(alike(shot("spheres", {{"max-blur", "1"}}), shot("spheres", {{"dof", "off"}})));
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
        assign(moved, scene->presets[0].settings);
        if (moved.effect_since(run.settings()) < Effect::restart) {
            run.apply(moved);
        }
        run.step(7'654'321ns);
        const Recipe recipe = parse_recipes(print_recipes({recipe_of(run, true)}), find_scene).at(0);
        AssetStore store;
        Progress progress;
        framelab::Run again(*recipe.scene, recipe.settings, {store, progress});
        restore_state(again, recipe.state);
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

TEST(Recipes, ANewerFormatSaysSoAndACacheFolderIsNeverTaken) {
    EXPECT_THAT(refusal([] { return parse_recipes(R"({"version": 2})", find_scene); }), HasSubstr("newer format"));
    EXPECT_THAT(refusal([] { return parse_recipes("", find_scene); }), HasSubstr("no framelab settings"));
    const char* text =
        R"({"version": 1, "runs": [{"scene": "terrain", "time_ns": 0, "files": [], "settings": {"cache-dir": "/x", "detail": "8"}}]})";
    EXPECT_EQ(parse_recipes(text, find_scene)[0].settings.text("cache-dir"), "");
}

} // namespace framelab
