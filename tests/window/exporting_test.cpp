#include "window/fake_host.hpp"

#include <thread>

namespace framelab {

/// What a drop or a key does, with no window around it.
class Working : public Drawing {
protected:
    Working() { settle(); }

    Image painted(Size area = {400, 300}) {
        workspace.paint(area);
        return read_picture(*workspace.player().picture());
    }
    void settle() {
        do {
            workspace.poll();
        } while (workspace.loading());
    }
    void drop(const Path& path) {
        workspace.messages().attempt([&] { workspace.open_file(path); });
        settle();
    }
    void edit(const Assignments& changes) {
        workspace.edit(changed(workspace.track().settings(), changes));
        settle();
    }
    void play(int steps) {
        for (int step = 0; step < steps; ++step) {
            workspace.step(workspace.planned_length().value());
        }
    }
    std::vector<std::string> differing() {
        std::vector<std::string> names;
        for (const Setting* row : workspace.comparison()->differences()) {
            names.push_back(row->name);
        }
        return names;
    }

    FakeHost host;
    Workspace workspace{host, renderer, {.scene = &find_scene("spheres"), .settings = settings_of("spheres", {})}};
};

TEST_F(Working, APresetKeepsYourTerrainUnlessItBringsItsOwn) {
    write_file("hill.r16", std::string("\0\0\0\0\0\0\xff\xff", 8));
    drop("hill.r16");
    const Scene& terrain = workspace.track().scene();
    workspace.choose_preset(&terrain.preset("levels"));
    settle();
    EXPECT_THAT(workspace.track().settings().files(), testing::ElementsAre(HasSubstr("hill.r16")));
    workspace.toggle_compare();
    EXPECT_THAT(differing(), testing::ElementsAre("lod"));
    workspace.toggle_compare();
    const Preset generated{.name = "", .title = "", .help = "", .settings = {{"mesh", ""}, {"detail", "8"}}};
    workspace.choose_preset(&generated);
    settle();
    EXPECT_THAT(workspace.track().settings().files(), testing::IsEmpty());
}

TEST_F(Working, AScreenshotOfAScrubbedFrameOpensPausedOnThatVeryPicture) {
    workspace.step(33ms);
    workspace.handle({.type = Input::Type::drag, .moved = {90, 30}});
    const Image before = painted();
    play(20);
    edit({{"speed", "80"}, {"yaw", "0"}});
    workspace.seek(33ms);
    EXPECT_TRUE(alike(painted(), before));
    workspace.save_screenshot();
    workspace.choose_scene(find_scene("ships"));
    settle();
    drop("framelab-spheres-0001.png");
    EXPECT_TRUE(workspace.is_paused());
    EXPECT_TRUE(alike(painted({900, 500}), before));
}

TEST_F(Working, EachKindOfFileGoesWhereItBelongs) {
    write_file("log.CSV", "10\n20\n");
    drop("log.CSV");
    EXPECT_NE(workspace.solo_run().log(), nullptr);
    write_png("a.png", Image({64, 48}));
    workspace.choose_scene(find_scene("layers"));
    drop("a.png");
    drop("a.png");
    EXPECT_EQ(workspace.solo_run().report()["layers"].size(), 2);
    EXPECT_EQ(workspace.solo_run().report()["layers"][1]["position"], 0.25);
    drop(SOURCE_FOLDER "/tests/data/version-1.oct");
    EXPECT_EQ(workspace.solo_run().report()["triangles"], 32);
}

TEST_F(Working, ABadFileLeavesTheSceneAsItWas) {
    write_file("bad.oct", "no tree");
    drop("bad.oct");
    EXPECT_THAT(workspace.messages().shown().at(0).text, HasSubstr("bad.oct"));
    EXPECT_EQ(workspace.track().scene().name, "spheres");
}

TEST_F(Working, ASceneIsFoundAsItWasLeft) {
    edit({{"fps", "7"}, {"max-blur", "3"}});
    for (const char* scene : {"ships", "spheres"}) {
        workspace.choose_scene(find_scene(scene));
        settle();
    }
    EXPECT_TRUE(workspace.track().settings().matches({{"fps", "7"}, {"max-blur", "3"}}));
}

TEST_F(Working, CompareKeepsTheUsersSettingsAndAChangeOfMotionRunsBothSidesAgain) {
    edit({{"fps", "30"}});
    workspace.toggle_compare();
    while (workspace.player().time() < 1s) {
        play(1);
    }
    EXPECT_EQ(workspace.track().run().frame().index, 20);
    EXPECT_THAT(workspace.player().command(), HasSubstr("framelab shot spheres --fps 30 --time 1 -o a.png"));
    const Image at_the_end = painted();
    workspace.seek(500ms);
    EXPECT_EQ(workspace.track().run().frame().index, 10);
    workspace.seek(1s);
    workspace.toggle_pause();
    EXPECT_TRUE(alike(painted(), at_the_end));

    workspace.toggle_pause();
    edit({{"fps", "30"}});
    EXPECT_EQ(workspace.track().run().frame().index, 30);
    workspace.change_panes([](CompareView& panes) { panes.mode = CompareView::Mode::difference; });
    EXPECT_TRUE(alike(painted().cropped({0, 50, 400, 200}), Image({400, 200})));
}

TEST_F(Working, TwoLogsAreComparedUnderOnePolicy) {
    write_file("a.csv", "10\n20\n");
    write_file("b.csv", "10\n30\n");
    drop("a.csv");
    workspace.toggle_compare();
    EXPECT_THAT(differing(), testing::ElementsAre("policy"));
    drop("b.csv");
    EXPECT_THAT(differing(), testing::ElementsAre("trace"));
}

TEST_F(Working, TheLastTwoScreenshotsAreComparedWithTheirSettings) {
    painted();
    workspace.save_screenshot();
    edit({{"max-blur", "5"}});
    workspace.save_screenshot();
    workspace.compare_last_screenshots();
    EXPECT_THAT(differing(), testing::ElementsAre("max-blur"));
    EXPECT_FALSE(workspace.planned_length());
}

TEST_F(Working, TheTourVisitsEveryLessonAndPresetInOrderAndBack) {
    const std::vector<Tour::Stop>& stops = workspace.tour().stops();
    const auto walk_to = [&](std::size_t stop, int way) {
        workspace.walk_tour(way);
        EXPECT_EQ(&workspace.track().scene(), stops[stop].scene);
        EXPECT_TRUE(workspace.track().settings().matches(stops[stop].preset.settings)) << stops[stop].preset.name;
        EXPECT_FALSE(stops[stop].preset.title.empty() || stops[stop].preset.help.empty());
    };
    for (std::size_t stop = 1; stop < stops.size(); ++stop) {
        walk_to(stop, 1);
    }
    for (std::size_t stop = stops.size() - 1; stop-- > 0;) {
        walk_to(stop, -1);
    }
}

TEST_F(Working, ARangeLoopsAndIsFilmedInTheBackground) {
    play(60);
    painted({160, 120});
    workspace.loop(TimeRange{200ms, 400ms});
    play(13);
    EXPECT_EQ(workspace.player().time(), 200ms);
    workspace.film(".gif");
    play(3);
    settle();
    EXPECT_THAT(workspace.messages().shown().at(0).text, HasSubstr("framelab-spheres-0001.gif"));
    EXPECT_TRUE(read_file("framelab-spheres-0001.gif").starts_with("GIF89a"));
    EXPECT_EQ(workspace.player().time(), 250ms);
}

TEST_F(Working, AClickFocusesOnTheLayerUnderThePointer) {
    workspace.choose_scene(find_scene("layers"));
    settle();
    painted({640, 480});
    for (const auto& [place, focus] :
         {std::pair(glm::vec2(30, 150), "0.8"), {{600, 150}, "0.8"}, {{320, 352}, "0.6"}}) {
        workspace.handle({.type = Input::Type::press, .place = place});
        workspace.handle({.type = Input::Type::click, .place = place});
        EXPECT_TRUE(workspace.track().settings().matches({{"focus", focus}})) << place.y;
    }
}

} // namespace framelab
