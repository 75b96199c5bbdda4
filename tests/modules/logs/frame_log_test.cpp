#include "engine/core/text.hpp"
#include "fuzz/targets.hpp"
#include "support.hpp"

namespace framelab::logs {
namespace {

FrameLog log_of(const std::string& text, const std::string& process = {}) {
    return fuzz::parse_log(bytes_of(text), {process});
}

std::vector<double> milliseconds_in(const std::string& text) {
    return mapped(log_of(text).frames, [](const LoggedFrame& frame) { return in_milliseconds(frame.length); });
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
             "frame,dt_ms,cpu_ms\n1,16.5,3\n2,1200.25,3\n",
             "Load,Frame Time [ms]\n1,16.5\n2,1200.25\nLoad,Frame Time [ms]\nCPU,RTSS\n",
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

TEST(FrameLog, RowsAreSamplesWhenTheirClockOutrunsThemAndLastAsLongAsItSays) {
    const auto table = [](const std::string& header, const std::function<std::string(int)>& clock) {
        std::string text = header + ",FrameTime,fps\n";
        for (int row = 1; row <= 40; ++row) {
            text += clock(row) + ",20,50\n";
        }
        return log_of(text);
    };
    const auto counting = [](double from, double step) {
        return [=](int row) { return fmt::format("{:.3f}", from + row * step); };
    };
    for (const FrameLog& log :
         {table("elapsed", counting(0, 5e8)), table("Time (s)", counting(0, 0.5)), table("Time", counting(7, 0.5)),
          table("Timestamp", counting(1.7e12, 500)),
          table("Date,Time", [](int row) { return fmt::format("1.1.2026,12:00:{:06.3f}", row * 0.5); }),
          table("Timestamp", [](int row) {
              return fmt::format("2026-01-01T{}:{:02}Z", row < 20 ? "23:59" : "00:00", (row / 2 + 50) % 60);
          })}) {
        EXPECT_TRUE(log.sampled);
        EXPECT_NEAR(in_seconds(statistics_of(log).total), 20, 0.5); // The last clock has whole seconds.
    }
    for (const FrameLog& log : {table("elapsed", counting(0, 2e7)), table("Time", counting(0, 0.02)),
                                table("Timestamp", counting(0, 2e4)), table("Timestamp", counting(0, 2e5)),
                                table("Time", [](int row) { return std::to_string(row * 20 + (row > 30 ? 9000 : 0)); }),
                                table("Time", [](int /*row*/) { return "12:00:00"; })}) {
        EXPECT_FALSE(log.sampled);
    }
}

TEST(FrameLog, ImpossibleTimesAreLeftOutWithANote) {
    for (const char* gap : {"1844674407370954.5", "-3", "86400000"}) {
        const FrameLog log =
            log_of(fmt::format("Dropped,MsBetweenPresents,MsBetweenDisplayChange\n0,20,20\n0,20,{}\n0,20,20\n", gap));
        EXPECT_EQ(statistics_of(log).longest_gap(), 20ms);
        EXPECT_DOUBLE_EQ(statistics_of(log).displayed.value().rate.value, 50);
        EXPECT_THAT(log.notes, testing::ElementsAre(HasSubstr("line 3")));
    }
    const FrameLog log = log_of("fps,frametime,elapsed\n0.00001,1e11,5e8\n50,20000,5.2e8\n50,20000,5.4e8\n");
    EXPECT_EQ(statistics_of(log).total, 40ms);
    EXPECT_THAT(log.notes, testing::ElementsAre(HasSubstr("line 2")));
}

TEST(FrameLog, TheTimeUntilDisplayedSaysWhetherAFrameWasShown) {
    const FrameLog log =
        log_of("MsBetweenPresents,MsBetweenDisplayChange,MsUntilDisplayed\n10,10,5\n10,99,NA\n10,0,5\n10,30,5\n");
    const Displayed seen = statistics_of(log).displayed.value();
    EXPECT_EQ(std::tuple(seen.never_shown, seen.longest, seen.rate.value), std::tuple(1U, Duration(30ms), 75.0));
    EXPECT_EQ(log.frames[0].latency_ms, 15);
}

TEST(FrameLog, ARefusalNamesTheCauseAndTheColumns) {
    EXPECT_THAT(refusal([] { return log_of("Frame\n1\n2\n3\n4\n5\n6\n"); }), HasSubstr("frame numbers"));
    EXPECT_THAT(refusal([] { return log_of("My run\ntick;hp;cost\n1;9;2\n"); }),
                HasSubstr("its columns are tick, hp, cost"));
    EXPECT_THAT(refusal([] { return log_of("n,a_ms,b_ms\n1,9,2\n2,8,2\n"); }), HasSubstr("a_ms, b_ms"));
}

TEST(FrameLog, TakesTheOnlyColumnOfTimesOrTheOneOfAGivenNumber) {
    for (const char* text : {"frame,ms\n1,20\n2,20\n", "My run\nindex;Duration (us)\n1;20000,0\n2;20000,0\n",
                             "t,took_ms\n0.02,20\n0.04,20\n0.06,20\n", "Frame time, ms\n20,0\n20,0\n",
                             "Date,Duration\ntoday,60\nms\n20\n20\n20\n"}) {
        EXPECT_THAT(milliseconds_in(text), testing::Each(20)) << text;
    }
    const auto second = [](const std::string& text) { return fuzz::parse_log(bytes_of(text), {.column = "2"}).frames; };
    EXPECT_EQ(second("1,20,5\n2,30,5\n3,20,5\n").size(), 3);
    EXPECT_EQ(second("a,b,c\n2,20,5\n").at(0).length, 20ms);
    EXPECT_EQ(second("run,1,2\n1,20,5\n").at(0).length, 5ms);
}

TEST(FrameLog, ASampleOfNoFramesIsAFreeze) {
    std::string text = "t,FPS\n";
    for (int second = 1; second <= 100; ++second) {
        text += fmt::format("{},{}\n", second, second > 20 && second <= 80 ? 0 : 60);
    }
    const LogStatistics statistics = statistics_of(log_of(text));
    EXPECT_NEAR(statistics.mean.value, 24, 0.02);
    EXPECT_EQ(statistics.longest, 60s);
}

TEST(FrameLog, AGapCountsFromTheLatestDisplayTimeSoFar) {
    // The second frame is logged as shown 8 ms before the first.
    const FrameLog log =
        log_of("MsBetweenPresents,MsBetweenDisplayChange,MsUntilDisplayed\n10,10,26\n10,0,8\n10,28,26\n");
    EXPECT_EQ(log.frames[2].longest_gap, 20ms);
}

TEST(FrameLog, DisplayTimesThatWereNotRecordedDropNothing) {
    const FrameLog log =
        log_of("MsBetweenPresents,MsBetweenDisplayChange,MsUntilDisplayed\n" + repeated("10,NA,NA\n", 9));
    EXPECT_THAT(log.frames, testing::Each(testing::Field(&LoggedFrame::shown, true)));
}

TEST(FrameLog, PresentMonsClockInMillisecondsMakesNoSamplesAndCapFrameXsModesHaveNames) {
    EXPECT_FALSE(log_of("TimeInSeconds,MsBetweenPresents\n10,10\n20,10\n30,10\n40,10\n").sampled);
    const FrameLog log =
        log_of(R"({"Runs":[{"CaptureData":{"MsBetweenPresents":[10,10,10],"PresentMode":[3,4,77]}}]})");
    EXPECT_THAT(log.modes, testing::ElementsAre("", "Hardware: Independent Flip", "Composed: Flip"));
}

TEST(FrameLog, EachFormatGivesItsOwnNameAndFiftyFramesASecond) {
    const std::string afterburner =
        "02, 01-01-2026 23:59:58, Power ,Framerate ,Frametime\n80, 01-01-2026 23:59:59, 9,50,80\n"
        "80, 02-01-2026 00:00:01, 9,50,80\n";
    for (const auto& [format, text] : std::vector<std::pair<std::string, std::string>>{
             {"Afterburner", afterburner},
             {"FRAPS", "Frame, Time (ms)\n1, 0.000\n2, 20.000\n3, 40.000\n"},
             {"FRAPS", "Time (ms),Frame,\n20,1,\n21,2,\n19,3,\n20,4,\n20,5,\n"},
             {"Unreal", "EVENTS,FrameTime\n,20\nEVENTS,FrameTime,More\n[HasHeaderRowAtEnd],1,[platform],Windows\n"},
             {"PresentMon 2.0", "Application,CPUBusy,CPUWait\n\"two\nlines\",15,5\n"},
             {"FrameView", "Application,GPU,CPU,Resolution,MsBetweenPresents\ngame,a,b,c,20\n"},
             {"CapFrameX", "//GameName=x\nApplication,MsBetweenPresents\ngame,20\n"},
             {"CapFrameX",
              R"({"Info":{"ProcessName":"g"},"Runs":[{"CaptureData":{"MsBetweenPresents":[10,30],"Other":[1]}}]})"},
             {"table of frame times", "Frame Time (ns),State\n20000000,0\n"},
             {"table of frame times", "n,frameTimeUs\n1,20000\n"},
             {"column of fps", "FPS\n50\n50\n"},
             {"column of s", "time [s]\n0\n0.02\n0.04\n0.06\n0.08\n"}}) {
        const FrameLog log = log_of(text);
        EXPECT_EQ(log.format, format);
        EXPECT_NEAR(statistics_of(log).mean.value, 50, 1e-6) << text;
    }
    EXPECT_EQ(statistics_of(log_of(afterburner)).total, 4s);
}

TEST(FrameLog, RefusesToGuessAUnitButBelievesAHeader) {
    const std::string seconds = "n;FrameTime\n" + repeated("1;0,02\n", 9);
    EXPECT_THAT(refusal([&] { return log_of(seconds); }), HasSubstr("--unit"));
    EXPECT_EQ(fuzz::parse_log(bytes_of(seconds), {.unit = Unit::s}).frames[0].length, 20ms);
    EXPECT_EQ(fuzz::parse_log(bytes_of("a,Frame\u3000time（us）\n1,20000\n"), {}).frames[0].length, 20ms);
    EXPECT_EQ(fuzz::parse_log(bytes_of("a,dt (ms)\n1,20\n"), {.column = "DT", .unit = Unit::s}).frames[0].length, 20ms);
}

TEST(FrameLog, KeepsSwapChainsApartAndGivesRowsWithNoneToTheirProcess) {
    const std::string text = "Application,ProcessID,SwapChainAddress,MsBetweenPresents\ng,1,0x0,10\n" +
                             repeated("g,1,0xA,10\ng,1,0xA,10\ng,1,0xB,100\ng,2,0xA,50\n", 5) + "g,1,0x0,10\n";
    EXPECT_EQ(log_of(text).frames.size(), 12);
    EXPECT_EQ(statistics_of(log_of(text, "2")).mean.value, 20);
    EXPECT_EQ(statistics_of(log_of(text, "0xb")).mean.value, 10);
}

TEST(FrameLog, GeneratedFramesAreShownButNotSimulated) {
    const FrameLog log =
        log_of("FrameType,FrameTime,DisplayedTime\n" + repeated("AMD AFMF,0,8\nApplication,16,8\n", 50));
    EXPECT_DOUBLE_EQ(statistics_of(log).mean.value, 62.5);
    EXPECT_DOUBLE_EQ(statistics_of(log).displayed.value().rate.value, 125);
    EXPECT_EQ(replay(log, {}).worst_error, 0ms);
}

TEST(FrameLog, ARangeKeepsTheFramesThatBeginInIt) {
    const std::string text = repeated("100\n", 20);
    const FrameLog log = fuzz::parse_log(bytes_of(text), {.range = "0.45:1"});
    EXPECT_EQ(std::pair(log.start, log.frames.size()), std::pair(Duration(500ms), std::size_t{5}));
    EXPECT_THAT(refusal([&] { return fuzz::parse_log(bytes_of(text), {.range = "3:4"}); }), HasSubstr("2.000 s"));
}

TEST(LogStatistics, TheThreeLows) {
    const LogStatistics statistics =
        statistics_of(log_of(repeated("10\n", 500) + "200\n10\n50\n" + repeated("10\n", 497)));
    EXPECT_DOUBLE_EQ(statistics.mean.value, 1000 / 10.23);
    EXPECT_DOUBLE_EQ(statistics.one_percent.percentile.value, 100);
    EXPECT_DOUBLE_EQ(statistics.one_percent.mean.value, 10 / 0.33);
    EXPECT_DOUBLE_EQ(statistics.one_percent.integral.value, 5);
    EXPECT_DOUBLE_EQ(statistics.tenth_percent.percentile.value, 20);
    EXPECT_DOUBLE_EQ(statistics.tenth_percent.mean.value, 5);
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

} // namespace framelab::logs
