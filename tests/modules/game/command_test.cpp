#include "end_to_end/program.hpp"

namespace framelab {

class Game : public InFolder {
protected:
    /// With its temporary files in a folder that has a space in its name, and its data in another.
    static std::vector<std::string> line(const std::string& flags, const std::vector<std::string>& game) {
        std::filesystem::create_directory("my tmp");
        std::vector<std::string> words = command_line(PROGRAM, "game " + flags + " --", game);
        words.insert(words.begin(),
                     {"env", "TMPDIR=my tmp", "XDG_DATA_HOME=" + std::filesystem::absolute("data").string()});
        return words;
    }
    static Json judged(const std::string& words, int status, const std::string& flags = "") {
        const Outcome outcome = execute(line("--json --time 1" + flags, command_line(TINY_GAME, words)));
        EXPECT_EQ(outcome.status, status) << words << outcome.output << outcome.error;
        EXPECT_EQ(files_in("my tmp"), 0);
        return outcome.json();
    }
};

TEST_F(Game, EachWayOfPresentingGetsItsRatesAndItsVerdict) {
    for (const std::string way : {"opengl", "image", "rectangles"}) {
        const Json runs = judged(way + " per-frame", 1)["runs"];
        EXPECT_NEAR(runs[0]["speed"], 0.5, 0.01) << way;
        EXPECT_NEAR(runs[2]["speed"], 2.4, 0.01) << way;
        EXPECT_NEAR(judged(way, 0, " --hitch 0.3:200")["runs"][2]["achieved_fps"], 144, 0.01) << way;
    }
}

TEST_F(Game, AKeyIsHeldEquallyLongAtEveryRate) {
    EXPECT_EQ(judged("keys", 3)["reason"], "nothing_moves");
    judged("keys", 0, " --rates 12,60,144 --skip 0.1 --press Right@0.21:0.73");
    EXPECT_NEAR(judged("keys per-frame", 1, " --press Right@0.1:0.9 -o sheet.png")["runs"][2]["speed"], 2.4, 0.01);
    EXPECT_GT(read_image("sheet.png").size.height, 3 * 270);
}

TEST_F(Game, ATitleScreenThatIsDrawnOnlyOnceGetsItsKey) {
    EXPECT_EQ(judged("title", 3)["reason"], "nothing_moves");
    judged("title", 0, " --press Return@0.3:0.4 --skip 0.6");
}

TEST_F(Game, AClickReachesItsPlaceInTheWindow) {
    judged("mouse", 0, " --click 200:30@0.2");
    EXPECT_EQ(judged("mouse", 3, " --click 30:20@0.2")["reason"], "nothing_moves");
    EXPECT_THAT(execute(line("--click 400:30@0.2", {TINY_GAME})).error, HasSubstr("only 320x120"));
    EXPECT_THAT(execute(line("--click 400@0.2", {TINY_GAME})).error, HasSubstr("X:Y@AT"));
}

TEST_F(Game, ACapShowsHoweverTheGameWaitsAndALowerRateIsAdded) {
    for (const std::string wait : {"threaded", "ppoll", "pselect", "futex"}) {
        const Json runs = judged("capped per-frame " + wait, 1, " --rates 60,144 --time 0.6 --timeout 10")["runs"];
        EXPECT_EQ(runs.size(), 2);
        EXPECT_NEAR(runs[1]["achieved_fps"], 50, 0.01) << wait;
    }
}

TEST_F(Game, SdlsTimersFollowTheVirtualClock) {
    EXPECT_NEAR(judged("timer", 0)["runs"][2]["achieved_fps"], 1000.0 / 13, 2);
}

TEST_F(Game, VulkansCubeTurnsByAnAngleInEachFrame) {
    const Outcome outcome = execute(line("--json --time 0.6 --rates 30,60", {"vkcube"}));
    EXPECT_EQ(outcome.status, 1) << outcome.error;
    EXPECT_EQ(outcome.json()["runs"][0]["speed"], 0.5);
}

TEST_F(Game, AnErrorScreenGetsNoVerdict) {
    const Outcome outcome = execute(line("--json", {TINY_GAME, "error-screen"}));
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.error, testing::AllOf(HasSubstr("crashed"), HasSubstr("out of fuel")));
}

TEST_F(Game, WhatCannotBeToldIsNotAccused) {
    EXPECT_EQ(judged("", 3, " --rates 60")["reason"], "no_other_rate");
    EXPECT_EQ(judged("real-time", 3, " --time 3")["reason"], "not_repeatable");
    EXPECT_EQ(judged("fixed-seed", 3)["reason"], "chance");
}

TEST_F(Game, FrictionPerFrameIsNotTakenForChance) {
    judged("friction", 1);
}

TEST_F(Game, ASeedFromTheClockInTheFirstFramesIsTheSameAtEveryRate) {
    judged("late-seed", 0);
}

TEST_F(Game, AFailureGivesItsCauseAndSavesStayInTheScratchFolder) {
    const Outcome saves = execute(line("--json", {TINY_GAME, "saves", "--help"}));
    EXPECT_EQ(saves.status, 2);
    EXPECT_THAT(saves.error, testing::AllOf(HasSubstr("showed no frame"), HasSubstr("status was 0"),
                                            testing::ContainsRegex("home: .*my tmp")));
    EXPECT_FALSE(std::filesystem::exists("data"));
    EXPECT_THAT(execute(line("--timeout 0.5", {"sleep", "600"})).error, HasSubstr("no frame"));
    EXPECT_THAT(execute(line("--press right@0:1", {TINY_GAME})).error, HasSubstr("did you mean Right?"));
}

TEST_F(Game, EachRunSeesItsOwnChangesToTheWorkingFolderAndTheUserSeesNone) {
    std::filesystem::create_directories("saves/deep");
    const TempFile outside = scratch_folder();
    std::filesystem::create_directory_symlink(outside.path(), "out");
    std::filesystem::create_directory("levels");
    for (const char* name : {"gone", "levels/gone", "out/gone", "out/best"}) {
        write_file(name, "kept");
    }
    write_file("best", "9000");
    write_file("saves/deep/old", "kept");
    std::filesystem::create_symlink(std::filesystem::absolute("best"), "link");
    const auto saved_at = std::filesystem::last_write_time("best");
    const char* script = R"sh(set -ex
        is() { [ "$1" = "$2" ]; }
        is "$(cat best saves/deep/old)" 9000kept
        (exec 3<best && touch -d 2001-01-01 - >&3)
        printf 3 >>out/best && is "$(cat out/best)" kept3
        rm -r gone levels out/gone && [ ! -e gone ] && is "$(ls out)" best
        printf 1 >>link && is "$(cat "$PWD/saves/../best")" 90001
        sed -i s/9/8/ best && is "$(cat link)" 80001
        ! rmdir saves/deep || false
        mv saves moved && is "$(cat moved/deep/old)" kept && is "$(ls -d */ | xargs)" "moved/ my tmp/ out/"
        mkdir new && (cd new && printf 2 >../moved/a) && is "$(find moved -type f | sort | xargs)" "moved/a moved/deep/old"
        rm -r moved best && [ ! -e best ]
        mkdir -p "$HOME/locked/in" && chmod 0 "$HOME/locked"
        exec "$0")sh";
    const Outcome outcome = execute(line("--time 0.5", {"sh", "-c", script, TINY_GAME}));
    EXPECT_EQ(outcome.status, 0) << outcome.error;
    EXPECT_EQ(read_file("best") + read_file("saves/deep/old"), "9000kept");
    for (const char* name : {"gone", "levels/gone", "out/gone", "out/best"}) {
        EXPECT_EQ(read_file(name), "kept");
    }
    EXPECT_EQ(std::filesystem::last_write_time("best"), saved_at);
    EXPECT_EQ(files_in(), 7);
    EXPECT_EQ(files_in("my tmp"), 0);
}

TEST_F(Game, AnySignalEndsWhatALauncherLeftBehindAndNothingElse) {
    for (const int signal : {SIGINT, SIGHUP, SIGQUIT, SIGKILL}) {
        std::vector<std::string> words = line(
            "--time 60", {"sh", "-c", R"(setsid "$0" & echo $! >"$HOME/new"; mv "$HOME/new" "$HOME/id")", TINY_GAME});
        words.insert(words.begin(), {"sh", "-c", R"(sleep 100 & echo $! >bystander; exec "$@")", "sh"});
        Running running(words);
        const Path id = "my tmp/.framelab.0.framelab-draft/home/id";
        ASSERT_TRUE(eventually([&] { return exists(id); }));
        const int game = std::stoi(read_file(id));
        std::this_thread::sleep_for(500ms);
        kill(running.process->id(), signal);
        if (const int status = running.process->wait(); signal != SIGKILL) {
            EXPECT_EQ(status, 2);
            EXPECT_EQ(running.error(), "framelab: interrupted\n");
            EXPECT_NE(kill(game, 0), 0);
            EXPECT_EQ(files_in("my tmp"), 0);
        }
        EXPECT_TRUE(eventually([&] { return kill(game, 0) != 0; }));
        const int bystander = std::stoi(read_file("bystander"));
        EXPECT_TRUE(std::filesystem::exists(fmt::format("/proc/{}/exe", bystander)));
        kill(bystander, SIGKILL);
    }
}

} // namespace framelab
