#include "app/window/model/in_workspace.hpp"
#include "engine/image/png.hpp"

#include <numeric>

namespace framelab {
namespace {

void press_jump_key(Workspace& workspace) {
    press_scene_key(workspace, *std::ranges::find(workspace.scene().keys, 'j', &SceneKey::letter));
}

} // namespace

TEST_F(Model, APresetKeepsYourTerrainUnlessItBringsItsOwn) {
    write_file("hill.r16", std::string("\0\0\0\0\0\0\xff\xff", 8));
    drop("hill.r16");
    act([](Workspace& on) { choose_preset(on, &on.scene().preset("levels")); });
    EXPECT_THAT(workspace->settings().files(), testing::ElementsAre(HasSubstr("hill.r16")));
    act(toggle_compare);
    EXPECT_THAT(differing(), testing::ElementsAre("lod"));
    act(toggle_compare);
    const Preset generated{.name = "", .title = "", .help = "", .settings = {{"mesh", ""}, {"detail", "8"}}};
    act([&](Workspace& on) { choose_preset(on, &generated); });
    EXPECT_THAT(workspace->settings().files(), testing::IsEmpty());
}

TEST_F(Model, EachKindOfFileGoesWhereItBelongs) {
    write_file("log.CSV", "10\n20\n");
    drop("log.CSV");
    EXPECT_NE(workspace->single_run().trace(), nullptr);
    OutputFile picture("a.png");
    save_png(Image({64, 48}), picture);
    go_to("layers");
    drop("a.png");
    drop("a.png");
    EXPECT_EQ(workspace->single_run().report()["layers"].size(), 2);
    EXPECT_EQ(workspace->single_run().report()["layers"][1]["position"], 0.25);
    drop(SOURCE_FOLDER "/tests/data/version-1.oct");
    EXPECT_EQ(workspace->single_run().report()["triangles"], 32);
}

TEST_F(Model, ABadFileLeavesTheSceneAsItWas) {
    write_file("bad.oct", "no tree");
    drop("bad.oct");
    EXPECT_THAT(last_message(), HasSubstr("bad.oct"));
    EXPECT_EQ(workspace->scene().name, "spheres");
}

TEST_F(Model, ASceneIsFoundAsItWasLeftButWithoutAFileThatNoLongerOpens) {
    for (const bool is_deleted : {true, false}) {
        write_file("log.csv", "10\n20\n");
        edit({{"fps", "7"}, {"max-blur", "3"}, {"trace", "log.csv"}});
        go_to("ships");
        write_file("log.csv", "no log");
        std::filesystem::remove(is_deleted ? "log.csv" : "nothing");
        go_to("spheres");
        EXPECT_TRUE(has({{"fps", "7"}, {"max-blur", "3"}, {"trace", ""}}));
        EXPECT_THAT(last_message(), HasSubstr("log.csv"));
    }
}

TEST_F(Model, TwoLogsAreComparedUnderOnePolicy) {
    write_file("a.csv", "10\n20\n");
    write_file("b.csv", "10\n30\n");
    drop("a.csv");
    act(toggle_compare);
    EXPECT_THAT(differing(), testing::ElementsAre("policy"));
    drop("b.csv");
    EXPECT_THAT(differing(), testing::ElementsAre("trace"));
}

TEST_F(Model, ClosingCompareReturnsToTheMomentThatItWasOpenedFrom) {
    play(30);
    workspace->playback().seek(200ms);
    act(toggle_compare);
    play(50);
    edit({{"theme", "light"}});
    act(toggle_compare);
    EXPECT_TRUE(workspace->playback().is_paused());
    EXPECT_EQ(workspace->session().time(), 200ms);
    EXPECT_EQ(workspace->session().past().to, 500ms);
    EXPECT_TRUE(has({{"theme", "light"}}));
}

TEST_F(Model, AHitchInCompareIsStillThereWhenItsSidesRunAgain) {
    act(toggle_compare);
    play(6);
    act([](Workspace& on) { hitch_now(on); });
    play(30);
    workspace->playback().set_paused(true);
    const Json before = workspace->session().sides()[0].run().report();
    edit({{"policy", "clamped"}});
    EXPECT_EQ(workspace->session().sides()[0].run().report(), before);
    EXPECT_LT(before["frames"].get<double>(), 60 * before["time"].get<double>() - 10);
}

TEST_F(Model, AJumpIsReplayedByScrubbingAndForgottenByRestarting) {
    const auto apex = [&] { return workspace->single_run().report()["blue"]["apex"].get<double>(); };
    play(6);
    act(press_jump_key);
    play(60);
    const double reached = apex();
    EXPECT_NEAR(reached, 250 - 500.0 / 60, 1e-3);
    workspace->playback().seek(0ms);
    EXPECT_EQ(apex(), 0);
    workspace->playback().seek(1s);
    EXPECT_EQ(apex(), reached);
    EXPECT_TRUE(has({{"live-press", "0.101"}}));
    act(restart);
    EXPECT_TRUE(has({{"live-press", ""}}));
}

TEST_F(Model, AJumpInCompareIsMadeOnBothSidesWithoutStartingAgain) {
    act(toggle_compare);
    play(7);
    const Duration pressed = workspace->session().time();
    act(press_jump_key);
    EXPECT_EQ(workspace->session().time(), pressed);
    play(60);
    EXPECT_NEAR(workspace->session().sides()[0].run().report()["blue"]["apex"].get<double>(), 250 - 500.0 / 60, 1e-3);
    EXPECT_NEAR(workspace->session().sides()[1].run().report()["blue"]["apex"].get<double>(), 250 - 500.0 / 20, 1e-3);
}

TEST_F(Model, LookingKeepsTheFutureAndHoldsThroughALoop) {
    play(60);
    loop_range(*workspace, {200ms, 400ms});
    play(5);
    edit({{"yaw", "40"}});
    play(10);
    EXPECT_EQ(workspace->session().past().to, 1s);
    EXPECT_LT(workspace->session().time(), 250ms);
    EXPECT_TRUE(has({{"yaw", "40"}}));
}

TEST_F(Model, UndoBringsBackTheFutureThatAChangeOfMotionCutOff) {
    play(60);
    const Json latest = workspace->single_run().report();
    workspace->playback().seek(200ms);
    workspace->begin_step();
    for (const char* cap : {"50", "40", "30"}) {
        workspace->change(changed(workspace->settings(), {{"fps", cap}}));
    }
    EXPECT_EQ(workspace->session().past().to, 200ms);
    undo();
    workspace->playback().seek(1h);
    EXPECT_EQ(workspace->single_run().report(), latest);
    redo();
    EXPECT_TRUE(has({{"fps", "30"}}));
    EXPECT_EQ(workspace->session().past().to, 200ms);
}

TEST_F(Model, UndoReturnsToTheMomentBeforeAnActionAndRedoToThatOfUndo) {
    play(30);
    edit({{"fps", "10"}});
    play(10);
    workspace->playback().set_paused(true);
    undo();
    EXPECT_TRUE(has({{"fps", "60"}}));
    EXPECT_EQ(workspace->session().past().to, 500ms);
    EXPECT_FALSE(workspace->playback().is_paused());
    redo();
    EXPECT_EQ(workspace->session().time(), 1500ms);
    EXPECT_TRUE(workspace->playback().is_paused());
}

TEST_F(Model, StatesShareTheirPastAndTheOldestStepsAreDropped) {
    play(20'000);
    const auto bytes_of_all = [](const std::vector<WindowState>& states) {
        Footprint footprint;
        for (const WindowState& state : states) {
            state.playbacks[0].session().edited().journal.add_to(footprint);
        }
        return std::accumulate(footprint.begin(), footprint.end(), std::size_t{0},
                               [](std::size_t sum, const auto& part) { return sum + part.second; });
    };
    const WindowState before = workspace->state();
    edit({{"fps", "1"}});
    EXPECT_LT(bytes_of_all({before, workspace->state()}), bytes_of_all({before}) * 11 / 10);
    for (std::size_t step = 0; step < History::most_steps; ++step) {
        edit({{"fps", std::to_string(step + 2)}});
    }
    for (std::size_t step = 0; step < History::most_steps + 5; ++step) {
        undo();
    }
    EXPECT_TRUE(has({{"fps", "1"}}));
}

TEST_F(Model, UndoHoldsNoMoreThanItsBoundOfWhatWasLoaded) {
    std::vector<std::weak_ptr<const PictureFile>> pictures;
    for (int step = 0; step < 7; ++step) {
        const auto picture = std::make_shared<const PictureFile>(PictureFile{"a.png", Image({4096, 4000})});
        pictures.push_back(picture);
        act([&](Workspace& on) { compare_picture(on, 1, picture); });
    }
    // Four of 62.5 MB fit, beside the one that is shown.
    EXPECT_EQ(std::ranges::count(pictures, false, &std::weak_ptr<const PictureFile>::expired), 5);
}

TEST_F(Model, ALongPastResumesWithItsNewestPart) {
    play(30'000);
    edit({{"fps", "7"}});
    play(10);
    workspace->playback().step_back();
    const Json before = workspace->single_run().report();
    resume();
    EXPECT_EQ(workspace->single_run().report(), before);
    const Journal& journal = workspace->session().edited().journal;
    EXPECT_EQ(journal.latest(), 30'010);
    EXPECT_EQ(journal.first(), std::int64_t{30'010} / 1024 * 1024 - frames_stored);
}

TEST_F(Model, AFileThatIsGoneOrChangedLeavesTheRestToResume) {
    for (const bool is_gone : {true, false}) {
        write_file("a.csv", "10\n20\n");
        edit({{"trace", "a.csv"}, {"theme", "light"}});
        play(1);
        workspace.reset();
        is_gone ? void(std::filesystem::remove("a.csv")) : write_file("a.csv", "30\n40\n");
        resume();
        EXPECT_THAT(last_message(), HasSubstr("a.csv"));
        EXPECT_TRUE(has({{"theme", "light"}}));
        EXPECT_EQ(workspace->single_run().trace() == nullptr, is_gone);
    }
}

TEST_F(Model, AnotherScreenWhilePausedHasFramesToShowAndKeepsTheOlderPast) {
    go_to("display");
    play(600);
    workspace->playback().set_paused(true);
    const Duration time = workspace->session().time();
    const Duration early = workspace->session().edited().journal.entry(20).time;
    edit({{"refresh", "144"}});
    EXPECT_EQ(workspace->session().time(), time);
    EXPECT_EQ(workspace->session().edited().journal.entry(20).time, early);
    EXPECT_GT(workspace->single_run().report()["display"]["fps"], 30);
}

TEST_F(Model, TheWindowResumesOnlyWhenItIsAskedForNothingElse) {
    go_to("layers");
    edit({{"max-blur", "33"}, {"theme", "light"}});
    resume();
    EXPECT_EQ(workspace->scene().name, "layers");
    EXPECT_TRUE(has({{"max-blur", "33"}, {"theme", "light"}}));
    start(request_for("layers"));
    EXPECT_TRUE(workspace->settings() == app_catalog().scene("layers").defaults());
}

TEST_F(Model, AStateFileThatCannotBeReadIsSetAside) {
    for (int number = 1; const char* text : {R"({"cut)", R"({"version": 2})", R"({"version": 1, "scene": 7})"}) {
        workspace.reset();
        write_file("state/window.json", text);
        resume();
        EXPECT_THAT(last_message(), HasSubstr("set aside"));
        EXPECT_EQ(read_file(fmt::format("state/window.json.unread-{}", number++)), text);
    }
}

TEST_F(Model, AStateThatIsDamagedDeepInsideIsSetAsideToo) {
    workspace.reset();
    Json stored = Json::parse(read_file("state/window.json"));
    ASSERT_EQ(stored["window"]["playbacks"][0]["sides"][0]["journal"].erase("edits"), 1U);
    write_file("state/window.json", to_text(stored));
    resume();
    EXPECT_EQ(read_file("state/window.json.unread-1"), to_text(stored));
}

TEST_F(Model, ResumingOnAnotherScreenKeepsTheFramesAheadOfThePlayhead) {
    const auto resume_at = [&](Hertz refresh) {
        WindowRequest request = request_for("spheres");
        request.names_cap = false;
        request.resumes = true;
        request.monitor.refresh = refresh;
        start(request);
    };
    workspace.reset();
    std::filesystem::remove("state/window.json");
    resume_at({60});
    play(100);
    workspace->playback().seek(500ms);
    resume_at({144});
    EXPECT_EQ(workspace->session().edited().journal.latest(), 100);
}

TEST_F(Model, WhenOneOfTwoPicturesIsGoneTheOtherResumes) {
    for (std::size_t side = 0; const char* name : {"a.png", "b.png"}) {
        write_file(name, read_file(SOURCE_FOLDER "/tests/data/version-1.png"));
        act([&](Workspace& on) { compare_picture(on, side++, read_picture_file(on.catalog(), name)); });
    }
    std::filesystem::remove("a.png");
    resume();
    EXPECT_THAT(last_message(), HasSubstr("a.png"));
    EXPECT_EQ(workspace->session().sides().at(0).picture, nullptr);
    EXPECT_NE(workspace->session().sides().at(1).picture, nullptr);
}

TEST_F(Model, ArrangingCompareWhileASceneLoadsLeavesThatSceneAlone) {
    act(toggle_compare);
    Arrangement arranged = workspace->session().arrangement;
    arranged.look.zoom = 2;
    act([&](Workspace& on) {
        choose_scene(on, on.catalog().scene("terrain"));
        if (on.session().is_comparison()) {
            on.arrange(arranged);
        }
    });
    EXPECT_EQ(workspace->scene().name, "terrain");
    EXPECT_EQ(workspace->session().arrangement.look.zoom, 1);
}

TEST_F(Model, AStateFileOfVersionOneStillOpens) {
    workspace.reset();
    write_file("state/window.json", read_file(SOURCE_FOLDER "/tests/data/window-1.json"));
    resume();
    EXPECT_TRUE(has({{"lesson", "jump"}, {"theme", "light"}}));
    EXPECT_EQ(code::pane_text(*workspace, 0), "y = 100 % 7 function update(dt)");
}

} // namespace framelab
