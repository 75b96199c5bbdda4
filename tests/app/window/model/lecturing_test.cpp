#include "app/window/model/in_workspace.hpp"
#include "engine/core/text.hpp"
#include "modules/code/ships/lessons.hpp"
#include "window/model/lecturing.hpp"
#include "window/model/sharing.hpp"
#include "window/window_command.hpp"

namespace framelab {

class Lecturing : public Model {
protected:
    void present(const Assignments& stops) {
        save(stops);
        drop("talk.md");
    }
    static void save(const Assignments& stops) {
        std::string text;
        for (const auto& [title, words] : stops) {
            text += fmt::format("## {}\n\n    {}\n\n", title, words);
        }
        write_file("talk.md", text);
    }
    void page(bool forward = true) {
        act([&](Workspace& on) { turn_page(on, forward); });
    }
    [[nodiscard]] std::string title() const {
        const Stop* stop = present_stop(*workspace);
        return stop != nullptr ? stop->title : "none";
    }
};

TEST_F(Lecturing, TheTourOpensEachOfItsStopsAndHasEveryLessonAndPreset) {
    act([](Workspace& on) { start_lecture(on, built_in_tour(app_catalog())); });
    std::string words;
    for (const Stop& stop : built_in_tour(app_catalog()).stops) {
        EXPECT_EQ(title(), stop.title);
        EXPECT_FALSE(stop.text.empty());
        words += stop.words + ' ';
        page();
    }
    for (const code::ships::Lesson& lesson : code::ships::lessons()) {
        EXPECT_THAT(words, HasSubstr(fmt::format("--lesson {} ", lesson.name)));
    }
    for (const Scene* scene : all_scenes()) {
        for (const Preset& preset : scene->presets) {
            EXPECT_THAT(words, HasSubstr(fmt::format("{} --preset {} ", scene->name, preset.name)));
        }
    }
}

TEST_F(Lecturing, ThePlaceOutlastsASliderAndTheCaptionGoesWithTheScene) {
    present({{"A", "display --preset full-queue"}, {"B", "display --preset capped"}, {"C", "ships"}});
    EXPECT_TRUE(workspace->state().presenting);
    edit({{"fps", "59"}});
    EXPECT_EQ(title(), "A");
    go_to("layers");
    EXPECT_EQ(title(), "none");
    page();
    EXPECT_EQ(title(), "B");
    page();
    edit({{"lesson", "wall"}});
    EXPECT_EQ(title(), "none");
    undo();
    undo();
    EXPECT_EQ(title(), "B");
}

TEST_F(Lecturing, TheRoomKeepsItsSettingsAndAStopsClockEndsWithIt) {
    edit({{"theme", "light"}, {"text-scale", "2"}});
    present({{"A", "spheres --theme dark --text-scale 1 --clock simulated"}, {"B", "layers --time 0.5"}});
    EXPECT_TRUE(has({{"theme", "light"}, {"text-scale", "2"}, {"clock", "simulated"}}));
    page();
    EXPECT_TRUE(has({{"theme", "light"}, {"text-scale", "2"}, {"clock", "auto"}}));
    EXPECT_TRUE(workspace->playback().is_paused());
    EXPECT_EQ(workspace->session().time(), 500ms);
}

TEST_F(Lecturing, AStopThatFailsToLoadLendsItsCaptionToNoOtherPictureAndCanBePassed) {
    write_file("bad.csv", "no log");
    present({{"A", "spheres"}, {"B", "spheres --trace bad.csv"}, {"C", "layers"}});
    page();
    EXPECT_EQ(title(), "none");
    EXPECT_THAT(last_message(), HasSubstr("bad.csv"));
    page();
    EXPECT_EQ(title(), "C");
}

TEST_F(Lecturing, EndingReturnsToTheMomentItBeganFromEvenAfterANewStart) {
    play(30);
    act(toggle_compare);
    play(7);
    const Duration time = workspace->session().time();
    present({{"A", "layers --clock simulated"}, {"B", "ships"}});
    resume();
    EXPECT_EQ(title(), "A");
    EXPECT_TRUE(workspace->state().presenting);
    act(end_lecture);
    EXPECT_TRUE(has({{"fps", "20"}, {"clock", "auto"}}));
    EXPECT_EQ(workspace->session().time(), time);
    act(toggle_compare);
    EXPECT_EQ(workspace->session().time(), 500ms);
}

TEST_F(Lecturing, ALinkHoldsTheLectureAndItsStopButNoRevealedCure) {
    write_file("a.csv", "10\n20\n");
    present({{"A", "spheres --trace a.csv"}, {"B", "ships --exercise on"}});
    page();
    edit({{"show-cure", "on"}});
    const std::vector<std::string> words = shell_words(words_of_link(*workspace, false));
    ASSERT_THAT(words,
                testing::ElementsAre("ships", "--exercise", "on", "--lecture", testing::_, "--lecture-stop", "2"));
    EXPECT_THAT(files_needed(workspace->session(), workspace->state().lecture.value().content.get()),
                testing::ElementsAre("a.csv"));
    std::filesystem::remove("a.csv");
    const Lecture linked = lecture_in_word(app_catalog(), words[4]);
    EXPECT_EQ(linked.text, read_file("talk.md"));
    EXPECT_THAT(linked.stops.at(0).fault, HasSubstr("no file a.csv"));
    resume();
    page(false);
    EXPECT_THAT(last_message(), HasSubstr("a.csv"));
    page();
    EXPECT_EQ(title(), "B");
}

TEST_F(Lecturing, AnAnswerOpensInItsExercise) {
    present({{"A", "ships --lesson jump --exercise on"}});
    drop(SOURCE_FOLDER "/lessons/jump_correct.lua");
    EXPECT_EQ(title(), "A");
    EXPECT_EQ(workspace->single_run().report()["solved"], true);
}

TEST_F(Lecturing, TypedCodeStaysWithItsOwnStop) {
    present({{"A", "ships --exercise on"}, {"B", "ships"}});
    type("x = 1 function update() end");
    page();
    EXPECT_TRUE(has({{"code-text", ""}}));
    page(false);
    EXPECT_EQ(code::pane_text(*workspace, 0), "x = 1 function update() end");
}

TEST_F(Lecturing, ASavedFileLoadsAgainAtTheSameStopUnlessItIsBroken) {
    present({{"A", "spheres"}, {"B", "layers"}});
    page();
    play(5);
    save({{"New", "ships"}, {"A", "spheres"}, {"Renamed", "layers"}});
    act(follow_lecture_file);
    EXPECT_EQ(title(), "Renamed");
    EXPECT_EQ(workspace->single_run().frame().index, 5);
    save({{"Renamed", "layers --fps 9"}});
    act(follow_lecture_file);
    EXPECT_TRUE(has({{"fps", "9"}}));
    save({{"Renamed", "layers --fps nine"}});
    act(follow_lecture_file);
    EXPECT_THAT(last_message(), HasSubstr("talk.md:3"));
    EXPECT_EQ(title(), "Renamed");
}

TEST_F(Lecturing, AnAddedStopNamesItsFilesFromTheLecturesFolderAndLeavesTheRoomOut) {
    std::filesystem::create_directories("talk/logs");
    write_file("talk/logs/a.csv", "10\n20\n");
    edit({{"trace", "talk/logs/a.csv"}, {"theme", "light"}});
    EXPECT_EQ(words_of_stop(workspace->playback(), "talk/a.md"), "spheres --trace logs/a.csv --fps 60");
    act(toggle_compare);
    EXPECT_EQ(words_of_stop(workspace->playback(), "talk/a.md"), std::nullopt);
}

TEST_F(Lecturing, ALinksStopGivesBackTheClockThatItNamed) {
    const Lecture lecture =
        parse_lecture(app_catalog(), "## A\n\n    spheres --clock real\n\n## B\n\n    layers\n", {});
    start(request_of(scene_call(app_catalog(), window_command(nullptr), {"--lecture", word_of_lecture(lecture)}),
                     nullptr));
    EXPECT_TRUE(has({{"clock", "real"}}));
    page();
    EXPECT_TRUE(has({{"clock", "auto"}}));
}

TEST_F(Lecturing, WithNoLecturePageDownGoesThroughTheLessonsAndHidesEachCureAgain) {
    go_to("ships");
    edit({{"lesson", "wall"}, {"exercise", "on"}});
    edit({{"show-cure", "on"}});
    page();
    EXPECT_TRUE(has({{"lesson", "judder"}, {"exercise", "on"}, {"show-cure", "off"}}));
}

TEST_F(Lecturing, APresetIsNamedOnlyWhileTheSettingsAreIts) {
    go_to("display");
    for (const Preset& preset : workspace->scene().presets) {
        act([&](Workspace& on) { choose_preset(on, &preset); });
        EXPECT_EQ(matching_preset(workspace->scene(), workspace->settings()), &preset);
    }
    edit({{"cpu", "7"}});
    EXPECT_EQ(matching_preset(workspace->scene(), workspace->settings()), nullptr);
}

} // namespace framelab
