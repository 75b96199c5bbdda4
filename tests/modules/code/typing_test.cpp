#include "app/window/model/in_workspace.hpp"
#include "engine/core/text.hpp"
#include "window/model/sharing.hpp"

namespace framelab::code {
namespace {

const std::string running_code = "x = 7 function update(dt) x = x + dt end";
const std::string broken_code = "-- not yet\nfunction half_done(";

} // namespace

class Typing : public Model {
protected:
    Typing() { start(request_for("ships", {{"lanes", "10"}})); }
    [[nodiscard]] const ShownCode& shown(std::size_t pane = 0) const {
        return workspace->single_run().simulation().code()[pane];
    }
};

TEST_F(Typing, TheLastCodeThatRanGoesOnThroughAnErrorInEitherPane) {
    type(running_code);
    type(broken_code);
    type(broken_code + "x", 1);
    act([](Workspace& on) { restart(on); });
    EXPECT_EQ(shown().text, broken_code);
    EXPECT_EQ(shown().error.value().line, 2);
    EXPECT_EQ(shown(1).text, broken_code + "x");
    EXPECT_NEAR(workspace->single_run().report()["lanes"][0]["naive"], 9, 1e-9);
    EXPECT_NEAR(workspace->single_run().report()["lanes"][0]["correct"], 600, 1e-9);
}

TEST_F(Typing, AScreenshotAndALinkHoldTheTextOnScreen) {
    type(broken_code);
    const SavedRun saved = parse_saved_runs(screenshot_text(workspace->session()), app_catalog()).at(0);
    EXPECT_EQ(saved.settings.text("code-text"), broken_code);
    EXPECT_THAT(shell_words(words_of_link(*workspace, true)), testing::Contains("--code-text=" + broken_code));
    type(running_code);
    EXPECT_THAT(words_of_link(*workspace, true), testing::Not(HasSubstr("fallback")));
}

TEST_F(Typing, AnotherStartOffersEachSavedVersionAndDropsNone) {
    type(broken_code);
    start(request_for("ships"));
    EXPECT_TRUE(has({{"code-text", ""}}));
    type(running_code);
    start(request_for("ships"));
    for (const std::string& version : {running_code, broken_code, running_code}) {
        act(take_offered_code);
        EXPECT_EQ(shown().text, version);
    }
}

TEST_F(Typing, TwoWindowsKeepEachOthersLessons) {
    WindowRequest request = request_for("ships", {{"lesson", "jump"}});
    request.state_file = "state/window.json";
    std::optional<Workspace> other(std::in_place, clock, request);
    other->poll(1min);
    type(running_code);
    workspace.reset();
    type_code(*other, 0, broken_code);
    other.reset();
    resume();
    EXPECT_EQ(shown().text, broken_code);
    edit({{"lesson", "cruise"}});
    EXPECT_EQ(shown().text, running_code);
}

TEST_F(Typing, TwoWindowsKeepEachOthersCodeForOneLesson) {
    WindowRequest request = request_for("ships");
    request.state_file = "state/window.json";
    std::optional<Workspace> other(std::in_place, clock, request);
    other->poll(1min);
    type("-- typed over");
    type(running_code);
    workspace.reset();
    type_code(*other, 0, broken_code);
    other.reset();
    start(request_for("ships"));
    for (const std::string& version : {broken_code, running_code, broken_code}) {
        act(take_offered_code);
        EXPECT_EQ(shown().text, version);
    }
}

TEST_F(Typing, SavingAsksIfTheFileIsNotWhatThisPaneWasLoadedFrom) {
    write_file("mine.lua", running_code);
    drop("mine.lua");
    type(broken_code);
    EXPECT_FALSE(has_other_text(*workspace, 0, "mine.lua"));
    write_file("mine.lua", running_code + " -- newer");
    EXPECT_TRUE(has_other_text(*workspace, 0, "mine.lua"));
    act(follow_code_file);
    EXPECT_FALSE(has_other_text(*workspace, 0, "mine.lua"));
    for (const std::function<void(Workspace&)>& go_back :
         {std::function(take_offered_code), {[](Workspace& on) { on.undo(); }}}) {
        act(go_back);
        act(follow_code_file);
        EXPECT_EQ(has_other_text(*workspace, 0, "mine.lua"), shown().text == broken_code);
    }
}

TEST_F(Typing, SavingKeepsTheLineEndsAndTheByteOrderMark) {
    for (const auto& [mark, end] : Assignments{{"", "\n"}, {"\xef\xbb\xbf", "\r\n"}, {"", "\r"}}) {
        write_file("mine.lua", fmt::format("{}-- mine{}{}", mark, end, running_code));
        drop("mine.lua");
        type(broken_code);
        act([](Workspace& on) { save_pane(on, 0, file_of_pane(on, 0)); });
        EXPECT_EQ(read_file("mine.lua"), fmt::format("{}-- not yet{}function half_done(", mark, end));
    }
}

TEST_F(Typing, ALectureNamesNoFileToSaveTo) {
    write_file("starter.lua", running_code);
    for (const char* more : {"", " --code-text 'x = 1 function update() end'"}) {
        write_file("talk.md", fmt::format("## A\n\n    ships --code starter.lua{}\n", more));
        drop("talk.md");
        type(broken_code);
        EXPECT_EQ(file_of_pane(*workspace, 0), "");
    }
}

TEST_F(Typing, EachKindOfLineEndEndsALine) {
    write_file("mine.lua", "-- a\r-- b\r\n-- c\r\r\n-- d\n");
    EXPECT_EQ(read_code("mine.lua").text, "-- a\n-- b\n-- c\n-- d\n");
}

TEST_F(Typing, ACodeFileIsSavedFollowedAndRemoved) {
    write_file("mine.lua", running_code);
    drop("mine.lua");
    act(follow_code_file);
    EXPECT_FALSE(has_unsaved_changes(*workspace, 0));
    type(broken_code);
    EXPECT_TRUE(has_unsaved_changes(*workspace, 0));
    act([](Workspace& on) { save_pane(on, 0, file_of_pane(on, 0)); });
    EXPECT_EQ(read_file("mine.lua"), broken_code);
    EXPECT_FALSE(has_unsaved_changes(*workspace, 0));
    write_file("mine.lua", running_code + " -- again");
    act(follow_code_file);
    EXPECT_EQ(shown().running, running_code + " -- again");
    edit({{"code", ""}});
    EXPECT_EQ(shown().running, read_file(SOURCE_FOLDER "/lessons/own.lua"));
}

TEST_F(Typing, AFileThatWasSavedElsewhereWinsOverResumedTextAndOneThatWasNotDoesNot) {
    write_file("mine.lua", running_code);
    drop("mine.lua");
    act(follow_code_file);
    type(broken_code);
    resume();
    act(follow_code_file);
    EXPECT_EQ(shown().text, broken_code);
    workspace.reset();
    write_file("mine.lua", running_code + " -- newer");
    resume();
    act(follow_code_file);
    EXPECT_EQ(shown().text, running_code + " -- newer");
    act(take_offered_code);
    EXPECT_EQ(shown().text, broken_code);
}

TEST_F(Model, ShowingAndHidingTheCureKeepsThePausedFrame) {
    start(request_for("ships", {{"lesson", "jump"}, {"exercise", "on"}}));
    play(40);
    workspace->set_paused(true);
    for (const bool shown : {true, false}) {
        edit({{"show-cure", shown ? "on" : "off"}});
        EXPECT_EQ(workspace->single_run().frame().index, 40);
        EXPECT_EQ(workspace->editable_panes(), shown ? 2 : 1);
    }
}

} // namespace framelab::code
