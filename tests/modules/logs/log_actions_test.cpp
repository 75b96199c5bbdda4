#include "app/window/model/in_workspace.hpp"
#include "engine/core/text.hpp"
#include "modules/logs/window/log_actions.hpp"

namespace framelab::logs {
namespace {

/// 100 fps, with a stutter in frame 800.
void write_stuttering_log(const Path& path) {
    const auto steady = [](int frames) { return join(std::vector<std::string>(frames, "10\n"), ""); };
    write_file(path, steady(800) + "200\n" + steady(200));
}

} // namespace

TEST_F(Model, ALogOpensOnItsDiagnosisAndASecondIsComparedWithIt) {
    write_stuttering_log("a.csv");
    write_stuttering_log("b.csv");
    drop("a.csv");
    EXPECT_TRUE(shows_diagnosis(*workspace));
    drop("b.csv");
    EXPECT_TRUE(shows_diagnosis(*workspace));
    EXPECT_THAT(open_logs(workspace->session()), testing::ElementsAre(testing::Field(&NamedLog::name, "a.csv"),
                                                                      testing::Field(&NamedLog::name, "b.csv")));
    act([](Workspace& on) { play_logged_frame(on, 0, 800); });
    EXPECT_FALSE(shows_diagnosis(*workspace));
    EXPECT_EQ(workspace->session().time(), 7s);
    go_to("display");
    EXPECT_EQ(open_logs(workspace->session()).size(), 2);
    EXPECT_TRUE(has(open_logs(workspace->session()).back().diagnosis->cures.trials.at(0).settings()));
}

TEST_F(Model, ACureStartsAgainBesideTheCaptureAndAFindingIsFoundByItsFrame) {
    write_stuttering_log("a.csv");
    drop("a.csv");
    play(50);
    act([](Workspace& on) { try_cure(on, 2); });
    EXPECT_EQ(workspace->session().time(), 0s);
    EXPECT_THAT(differing(), testing::ElementsAre("fps", "present", "buffers"));
    act([](Workspace& on) { play_logged_frame(on, 1, 800); });
    // At 60 Hz, that frame comes much later than it did in the log.
    EXPECT_EQ(workspace->session().edited().run().frame().index, 700);
    EXPECT_GT(workspace->session().time(), 11s);
}

TEST_F(Model, ACureClosesOntoBothLogsAndANewLogInheritsNothing) {
    for (const char* name : {"a.csv", "b.csv", "c.csv"}) {
        write_stuttering_log(name);
    }
    drop("a.csv");
    drop("b.csv");
    edit({{"unit", "us"}});
    act([](Workspace& on) { try_cure(on, 1); });
    act(toggle_compare);
    EXPECT_TRUE(shows_diagnosis(*workspace));
    EXPECT_EQ(open_logs(workspace->session()).size(), 2);
    act([](Workspace& on) { try_cure(on, 1); });
    drop("c.csv");
    EXPECT_TRUE(has({{"trace", "c.csv"}, {"unit", "auto"}, {"present", "off"}}));
    EXPECT_THAT(differing(), testing::ElementsAre("trace"));
}

TEST_F(Model, ALogStaysOpenAcrossScenesUntilItIsClosed) {
    write_stuttering_log("a.csv");
    drop("a.csv");
    go_to("ships");
    EXPECT_TRUE(has({{"trace", "a.csv"}}));
    act(close_log);
    go_to("spheres");
    EXPECT_TRUE(has({{"trace", ""}}));
}

TEST_F(Model, AMessageAboutALogNamesControls) {
    write_file("a.csv", "tick,cost\n1,2\n");
    drop("a.csv");
    EXPECT_THAT(last_message(), testing::AllOf(HasSubstr("Log column"), testing::Not(HasSubstr("--"))));
}

} // namespace framelab::logs
