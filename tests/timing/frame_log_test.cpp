#include "core/text.hpp"
#include "fuzz/targets.hpp"
#include "support.hpp"

namespace framelab {
namespace {

FrameLog log_of(const std::string& text, const std::string& process = {}) {
    return fuzz::parse_log(bytes_of(text), process);
}

std::vector<double> milliseconds_in(const std::string& text) {
    std::vector<double> lengths;
    for (const LoggedFrame& frame : log_of(text).frames) {
        lengths.push_back(in_milliseconds(frame.length));
    }
    return lengths;
}

std::string repeated(const std::string& text, int times) {
    return join(std::vector(times, text), "");
}

} // namespace

TEST(FrameLog, ReadsTheSameHoweverItWasSaved) {
    const std::string clean = "Application,MsBetweenPresents\ngame,16.5\ngame,1200.25\n";
    std::string utf16 = "\xff\xfe";
    for (const char c : clean) {
        utf16 += {c, '\0'};
    }
    for (const std::string& text : std::vector<std::string>{
             clean, utf16, "\xef\xbb\xbf" + join(split(clean, '\n'), "\r\n"), join(split(clean, '\n'), "\r"),
             "My run\n\nAPPLICATION;MSBETWEENPRESENTS\ngame;16,5;extra\n;;\ngame;1.200,25",
             "//Game=x\n\"Application\",\"MsBetweenPresents\"\n\"a, game\",\"16,5\"\n\"a, game\",\"1,200.25\"\n",
             "os,cpu\nx,y\nfps,frametime\n60.6,16500\n0.83,1200250\n", "fps,frametime\n60.6,16.5\n0.83,1200.25\n",
             "frame,time,frame_ms\n0,0,0\n1,0.0165,16.5\n2,1.2,1200.25\n", "16.5\n1200.25",
             "fps,frametime\n#DIV/0!,16500\n# note\nos,cpu\nx,y\nfps,frametime\n0.83,1200250\n",
             "ms\n16,5\n\n1200,25\n"}) {
        EXPECT_THAT(milliseconds_in(text), testing::ElementsAre(16.5, 1200.25)) << text;
    }
}

TEST(FrameLog, AnyTimesSurviveWritingAndReading) {
    EXPECT_TRUE(rc::check([] {
        std::string text = "frame;FrameTime\r\n";
        std::vector<double> expected;
        for (const int hundredths :
             *rc::gen::container<std::vector<int>>(*rc::gen::inRange(1, 9000), rc::gen::inRange(1, 99'999))) {
            text += fmt::format("1;{},{:02}\r\n", hundredths / 100, hundredths % 100);
            expected.push_back(hundredths / 100.0);
        }
        RC_ASSERT(milliseconds_in(text) == expected);
    }));
}

TEST(FrameLog, SkipsOnlyMissingTimesAndRefusesOtherText) {
    EXPECT_EQ(log_of("n,FrameTime\n1,5\n2,NA\n3,0\n4,-1\n5\n6,5\n").skipped_rows, 4);
    EXPECT_THAT(refusal([] { return log_of("n,FrameTime\n1,5\n2,fast\n"); }), HasSubstr("line 3"));
    EXPECT_THAT(refusal([] { return log_of("name,price\nnut,3\n"); }), HasSubstr("MsBetweenPresents"));
}

TEST(FrameLog, TakesTheBusiestProgramThatIsNotTheCompositor) {
    const std::string text =
        "Application,FrameTime\n" + repeated("dwm.exe,1\n", 5) + repeated("game.exe,2\n", 3) + "chat.exe,3\n";
    EXPECT_EQ(log_of(text).process, "game.exe");
    EXPECT_EQ(log_of(text, "CHAT").frames.size(), 1);
    EXPECT_THAT(refusal([&] { return log_of(text, "x"); }), HasSubstr("game.exe (3 frames)"));
}

TEST(FrameLog, TellsSamplesFromFrames) {
    EXPECT_TRUE(log_of("fps,frametime,elapsed\n100,10,100000000\n100,10,200000000\n").sampled);
    EXPECT_FALSE(log_of("fps,frametime,elapsed\n100,10,100000000\n100,10,110000000\n").sampled);
}

TEST(LogStatistics, TheThreeLowsAndTheStutters) {
    const LogStatistics statistics =
        statistics_of(log_of(repeated("10\n", 500) + "200\n10\n50\n" + repeated("10\n", 497)));
    EXPECT_DOUBLE_EQ(statistics.mean.value, 1000 / 10.23);
    EXPECT_DOUBLE_EQ(statistics.low_percentile.value, 100);
    EXPECT_DOUBLE_EQ(statistics.low_mean.value, 10 / 0.33);
    EXPECT_DOUBLE_EQ(statistics.low_integral.value, 5);
    ASSERT_EQ(statistics.stutters.size(), 1);
    EXPECT_EQ(std::tuple(statistics.stutters[0].time, statistics.stutters[0].line, statistics.stutters[0].frames),
              std::tuple(5s, 501U, 2));
}

TEST(AnimationError, AGameKnowsOnlyTheLastFramesLength) {
    const FrameLog log = log_of(repeated("10\n20\n", 500));
    EXPECT_EQ(replay(log, {}).mean_error, 10ms);
    EXPECT_NEAR(in_milliseconds(replay(log, {.policy = Policy::smoothed}).mean_error), 5, 0.05);
}

TEST(AnimationError, AFrameNeverDisplayedStillStepsTheGame) {
    for (const std::string& text :
         {"MsBetweenPresents,Dropped,MsBetweenDisplayChange\n" + repeated("10,0,20\n10,1,0\n", 50),
          "FrameTime,DisplayedTime\n" + repeated("10,20\n10,NA\n", 50)}) {
        const FrameLog log = log_of(text);
        EXPECT_TRUE(log.has_display_times);
        EXPECT_EQ(replay(log, {}).worst_error, 0ms);
    }
}

} // namespace framelab
