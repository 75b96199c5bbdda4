#include "engine/core/text.hpp"
#include "fuzz/targets.hpp"
#include "modules/logs/diagnosis.hpp"
#include "modules/logs/gates.hpp"
#include "support.hpp"

#include <random>

namespace framelab::logs {
namespace {

/// What a capture of a simulated machine would hold.
Diagnosis captured(PresentConfig machine, std::optional<Hertz> cap, const std::function<Work(int)>& work,
                   int frames = 1200) {
    Pipeline pipeline(machine, cap, 0, 0ns, work(0));
    for (int frame = 1; frame <= frames; ++frame) {
        pipeline.enter(work(frame));
    }
    FrameLog log;
    log.time_columns = {{"CPUBusy", {}, Cause::cpu}};
    log.has_display_times = log.has_cpu = log.has_gpu = true;
    constexpr int settling = 20;
    Duration last_shown = pipeline[settling - 1].shown;
    for (int frame = settling; frame < frames; ++frame) {
        const Passage& each = pipeline[frame];
        const Duration length = pipeline[frame + 1].start - each.start;
        const Duration gap = each.dropped ? 0ns : each.shown - std::exchange(last_shown, each.shown);
        log.time_columns[0].ms.push_back(static_cast<float>(in_milliseconds(each.work.cpu)));
        log.frames.push_back(
            {.length = length,
             .step = length,
             .since_last_display = gap,
             .longest_gap = gap,
             .cpu = each.work.cpu,
             .gpu = each.work.gpu,
             .latency_ms = each.dropped ? 0 : static_cast<float>(in_milliseconds(each.shown - each.start)),
             .sync_interval = static_cast<std::int8_t>(machine.present == PresentMode::fifo ? 1 : 0),
             .may_tear = machine.present == PresentMode::immediate,
             .shown = !each.dropped});
    }
    return {log, std::nullopt};
}

/// From a header, and rows that each stand so many times.
Diagnosis diagnosed(std::string text, const std::vector<std::pair<std::string, int>>& rows,
                    std::optional<Hertz> refresh = {}) {
    for (const auto& [row, times] : rows) {
        text += '\n' + join(std::vector(times, row), "\n");
    }
    return {fuzz::parse_log(bytes_of(text), {}), refresh};
}

std::vector<std::string> kinds_in(const Diagnosis& diagnosis) {
    return mapped(diagnosis.findings, &Finding::kind);
}

constexpr PresentConfig with_vsync{.present = PresentMode::fifo, .buffers = 2};
constexpr PresentConfig without_vsync{.present = PresentMode::immediate};

} // namespace

TEST(Findings, SpikesOnATimerAndTheirCause) {
    const Diagnosis found = captured(without_vsync, {}, [](int frame) {
        return Work{frame % 195 == 100 ? 52ms : 2ms, 8ms};
    });
    ASSERT_THAT(kinds_in(found), testing::ElementsAre("spikes", "periodic"));
    EXPECT_EQ(found.findings[1].period, 2s);
    EXPECT_EQ(found.stutters.at(0).cause, Cause::cpu);
    EXPECT_THAT(found.cures.conclusion, HasSubstr("No display setting can help"));
}

TEST(Findings, MissedRefreshesAreCounted) {
    const Diagnosis found = captured(with_vsync, {}, [](int frame) {
        return Work{1ms, frame % 100 == 50 ? 20ms : 8ms};
    });
    ASSERT_THAT(kinds_in(found), testing::ElementsAre("missed_refreshes"));
    EXPECT_EQ(found.findings[0].count, 12);
    EXPECT_EQ(found.bound, Bound::wait);
}

TEST(Findings, AlternatingBeatAndNeverShown) {
    using testing::ElementsAre;
    const auto light = [](int /*frame*/) { return Work{1ms, 4ms}; };
    EXPECT_THAT(kinds_in(captured(without_vsync, {},
                                  [](int frame) {
                                      return Work{1ms, frame % 2 == 0 ? 7ms : 22ms};
                                  })),
                ElementsAre("alternating"));
    for (const double fps : {40, 50, 55}) {
        EXPECT_THAT(kinds_in(captured({.present = PresentMode::fifo}, Hertz{fps}, light)), ElementsAre("beat")) << fps;
    }
    EXPECT_THAT(kinds_in(captured({.present = PresentMode::mailbox}, Hertz{120}, light)), ElementsAre("never_shown"));
}

TEST(Findings, NoFalseAlarmOnAnyOfThreeHundredSteadyLogs) {
    for (unsigned seed = 0; seed < 300; ++seed) {
        std::mt19937 random(seed);
        const double usual = std::uniform_real_distribution(3.0, 14.0)(random);
        std::normal_distribution noise(usual, usual * 0.01 * (1 + seed % 5));
        const PresentConfig machine =
            std::array{with_vsync, without_vsync, PresentConfig{PresentMode::vrr, {360}}}.at(seed % 3);
        const double scale = machine == with_vsync ? 0.8 : 1;
        const auto work = [&](int /*frame*/) { return Work{1ms, from_milliseconds(scale * noise(random))}; };
        EXPECT_THAT(kinds_in(captured(machine, {}, work, 600)), testing::IsEmpty()) << seed;
    }
}

TEST(Stutters, GoByTheScreenAndAreTheSameInTheVerdictAndTheGate) {
    const Diagnosis found = diagnosed("Dropped,MsBetweenPresents,MsBetweenDisplayChange", {{"0,10,10", 100},
                                                                                           {"1,10,0", 20},
                                                                                           {"0,10,210", 1},
                                                                                           {"0,10,10", 15},
                                                                                           {"0,10,40", 1},
                                                                                           {"0,10,10", 50},
                                                                                           {"0,50,10", 1}});
    ASSERT_EQ(found.stutters.size(), 2);
    EXPECT_EQ(std::pair(found.stutters[0].time, found.stutters[0].line), std::pair(Duration(1s), 122U));
    EXPECT_THAT(found.verdict, HasSubstr("2 stutters of up to 210 ms"));
    EXPECT_THAT(Gates{.max_stutters = 1}.missed_by(found, nullptr), testing::SizeIs(1));
    EXPECT_THAT(Gates{.max_stutters = 2}.missed_by(found, nullptr), testing::IsEmpty());
}

TEST(Stutters, CloseOnesAreOneAndTinyOnesNone) {
    const Diagnosis close = diagnosed("ms", {{"10", 500}, {"200", 1}, {"10", 1}, {"50", 1}, {"10", 497}});
    ASSERT_EQ(close.stutters.size(), 1);
    EXPECT_EQ(std::tuple(close.stutters[0].time, close.stutters[0].line, close.stutters[0].frames),
              std::tuple(5s, 502U, 2));
    EXPECT_THAT(diagnosed("ms", {{"2", 99}, {"16.6", 1}, {"2", 99}}).stutters, testing::IsEmpty());
    EXPECT_THAT(diagnosed("ms", {{"2", 99}, {"16.7", 1}, {"2", 99}}).stutters, testing::SizeIs(1));
    // Each begins 133 ms after the last, so they are merged in twos.
    EXPECT_THAT(diagnosed("ms", {{"16.7", 200}, {"16.7\n16.7\n100", 200}, {"16.7", 200}}).stutters,
                testing::SizeIs(100));
}

TEST(Stutters, TheVerdictGivesAGapJustShortOfOne) {
    EXPECT_EQ(diagnosed("ms", {{"16", 99}, {"38", 1}, {"16", 99}}).verdict,
              "Runs at 62 fps. It has no stutters, and its longest gap is 38 ms.");
}

TEST(Stutters, ALongFrameCountsAsTheCauseAlsoFromSeveralFramesBefore) {
    const Diagnosis found =
        diagnosed("MsBetweenPresents,MsBetweenDisplayChange,MsInPresentAPI",
                  {{"10,10,1", 80}, {"80,10,70", 1}, {"10,10,1", 3}, {"10,80,1", 1}, {"10,10,1", 9}});
    EXPECT_EQ(std::pair(found.stutters.at(0).cause, found.stutters.at(0).column),
              std::pair(Cause::present, std::string("MsInPresentAPI")));
}

TEST(Stutters, AFrameThatTheGpuFinishedLateIsItsFault) {
    const Diagnosis found = diagnosed("MsBetweenPresents,MsBetweenDisplayChange,MsUntilRenderComplete",
                                      {{"10,10,4", 80}, {"10,80,74", 1}, {"80,10,4", 1}, {"10,10,4", 9}});
    EXPECT_EQ(std::pair(found.stutters.at(0).cause, found.stutters.at(0).column),
              std::pair(Cause::gpu, std::string("MsUntilRenderComplete")));
    // On a simulated machine too, and the long frame after it is only a wait.
    EXPECT_EQ(work_of(found, 80).gpu, 74ms);
    EXPECT_LE(work_of(found, 81).cpu, 10ms);
}

TEST(Stutters, NameAChangeOfModeOrUnrealsThread) {
    const Diagnosis mode = diagnosed(
        "PresentMode,MsBetweenPresents,MsBetweenDisplayChange",
        {{"Hardware: Independent Flip,10,10", 80}, {"Composed: Flip,10,70", 1}, {"Composed: Flip,10,10", 40}});
    EXPECT_THAT(kinds_in(mode), testing::ElementsAre("spikes", "mode_change"));
    EXPECT_EQ(mode.stutters.at(0).cause, Cause::mode_change);
    EXPECT_EQ(mode.presentation.mode, "Hardware: Independent Flip");

    const Diagnosis unreal =
        diagnosed("FrameTime,GameThreadTime,RenderThreadTime,RHIThreadTime,GPUTime,PSO/PSOMissesOnHitch",
                  {{"25,6,24,4,8,-1", 60}, {"90,6,24,89,8,3", 1}, {"25,6,24,4,8,-1", 60}});
    EXPECT_THAT(unreal.verdict, HasSubstr("limited by the CPU's render thread"));
    EXPECT_EQ(unreal.stutters.at(0).cause_in_words(), "the CPU's RHI thread (RHIThreadTime), with 3 PSO misses");
}

TEST(Findings, ASlumpIsAStretchAndJitterHasNoPattern) {
    const Diagnosis slump = diagnosed("ms", {{"16", 200}, {"38", 60}, {"16", 200}});
    ASSERT_THAT(kinds_in(slump), testing::ElementsAre("slump"));
    EXPECT_NEAR(in_seconds(slump.findings[0].time), 3.2, 0.25);
    EXPECT_THAT(kinds_in(diagnosed("ms", {{"16", 400}, {"2000", 3}, {"16", 400}})), testing::ElementsAre("spikes"));

    std::mt19937 random(1);
    EXPECT_THAT(
        kinds_in(captured(without_vsync, {},
                          [&](int /*frame*/) {
                              return Work{1ms, from_milliseconds(std::uniform_real_distribution(8.0, 32.0)(random))};
                          })),
        testing::ElementsAre("jitter"));
}

TEST(Presentation, ARefreshRateNeedsEvidenceOfAFixedScreen) {
    const auto light = [](int /*frame*/) { return Work{1ms, 3ms}; };
    for (const double refresh : {60, 75, 144}) {
        for (const auto& [present, cap] :
             {std::pair(PresentMode::fifo, 55.0), {PresentMode::fifo, 500.0}, {PresentMode::composed, 200.0}}) {
            EXPECT_NEAR(captured({present, {refresh}}, Hertz{cap}, light).presentation.refresh.value_or(Hertz{0}).value,
                        refresh, 0.01)
                << cap;
        }
    }
    for (const double cap : {30.0, 42.8, 60.0, 100.0}) {
        EXPECT_EQ(captured({PresentMode::vrr, {144}}, Hertz{cap}, light).presentation.refresh, std::nullopt) << cap;
        EXPECT_EQ(captured(without_vsync, Hertz{cap}, light).presentation.refresh, std::nullopt) << cap;
    }
}

TEST(Stutters, TheCauseIsThePartOfTheWorkThatGrewAndNeverAClockOrTheFrameItself) {
    const auto column_of = [](const char* slow_row) {
        std::string text = "uptime_ms,frame_ms,delta_ms,update_ms,text_ms,lock_wait_ms";
        for (int row = 0; row < 200; ++row) {
            text += fmt::format("\n{},{}", 10 * row + (row >= 150 ? 80 : 0), row == 150 ? slow_row : "10,10,8,1,1");
        }
        return diagnosed(text, {}).stutters.at(0).column;
    };
    EXPECT_EQ(column_of("90,90,88,81,1"), "text_ms");
    EXPECT_EQ(column_of("90,90,88,1,81"), "update_ms");
    EXPECT_EQ(column_of("90,90,8,1,81"), "lock_wait_ms");
    EXPECT_EQ(column_of("90,90,8,1,1"), "");
}

TEST(Phases, BeginAtTheVeryFrameWhereTheRateChanges) {
    const Diagnosis found = diagnosed("ms", {{"7", 600}, {"33", 600}});
    ASSERT_EQ(found.phases.size(), 2);
    EXPECT_EQ(found.phases[1].time, 4200ms);
    EXPECT_THAT(kinds_in(found), testing::ElementsAre("slump"));
    EXPECT_THAT(kinds_in(diagnosed("ms", {{"16", 600}, {"4", 600}, {"16", 600}})), testing::IsEmpty());
    EXPECT_THAT(kinds_in(diagnosed("ms", {{"25", 100}, {"16.7", 300}, {"33", 600}})), testing::ElementsAre("slump"));
}

TEST(Stutters, AHangIsNeverOnlyASlowPhase) {
    EXPECT_THAT(diagnosed("ms", {{"16", 300}, {"1000", 20}, {"16", 300}}).stutters, testing::SizeIs(20));
}

TEST(Findings, FramesThatAreDroppedUpToTheEndAreCounted) {
    const Diagnosis found =
        diagnosed("Dropped,MsBetweenPresents,MsBetweenDisplayChange", {{"0,10,10", 300}, {"1,10,0", 300}});
    EXPECT_EQ(finding_of_kind(found.findings, "never_shown")->count, 300);
}

namespace {

/// Frame times in ms of a clean log, at some rate and with some noise.
std::vector<double> clean_lengths(unsigned seed) {
    std::mt19937 random(seed);
    const double usual = std::uniform_real_distribution(5.0, 30.0)(random);
    std::normal_distribution noise(usual, usual * 0.01 * (1 + seed % 4));
    std::vector<double> lengths(static_cast<std::size_t>(30'000 / usual));
    std::ranges::generate(lengths, [&] { return noise(random); });
    return lengths;
}

/// Plants one fault between a third and two thirds of a log, and gives the findings that it should bring.
std::vector<std::string> plant_fault(std::vector<double>& lengths, unsigned seed) {
    const std::size_t from = lengths.size() / 3 + seed;
    const std::span<double> part = std::span(lengths).subspan(from, lengths.size() / 4);
    std::mt19937 random(seed);
    for (std::size_t i = 0; i < part.size(); ++i) {
        const std::array changed{i == 0 ? part[i] + 120 : part[i], 1.8 * part[i], part[i] * (i % 2 == 0 ? 0.45 : 1.55),
                                 i % (part.size() / 5) == 0 ? part[i] + 120 : part[i]};
        part[i] = changed.at(seed % changed.size());
    }
    return std::vector<std::vector<std::string>>{{"spikes"}, {"slump"}, {"alternating"}, {"spikes", "periodic"}}.at(
        seed % 4);
}

Diagnosis saved_as(std::span<const double> lengths, const std::string& header, const std::string& before_length) {
    std::string text = header;
    for (const double length : lengths) {
        text += fmt::format("\n{}{:.3f}", before_length, length);
    }
    return diagnosed(text, {});
}

} // namespace

TEST(Findings, APlantedFaultIsFoundAloneWhereverTheLogIsCutAndHoweverItIsSaved) {
    for (unsigned seed = 0; seed < 60; ++seed) {
        std::vector<double> lengths = clean_lengths(seed);
        EXPECT_THAT(kinds_in(saved_as(lengths, "ms", "")), testing::IsEmpty()) << seed;
        const std::vector<std::string> expected = plant_fault(lengths, seed);
        const Diagnosis whole = saved_as(lengths, "ms", "");
        EXPECT_EQ(kinds_in(whole), expected) << seed;
        EXPECT_EQ(saved_as(lengths, "Application;MsBetweenPresents", "game.exe;").verdict, whole.verdict) << seed;
        const Diagnosis cut =
            saved_as(std::span(lengths).subspan(lengths.size() / 7 + seed, lengths.size() * 2 / 3), "ms", "");
        EXPECT_EQ(kinds_in(cut), expected) << seed;
        EXPECT_EQ(cut.stutters.size(), whole.stutters.size()) << seed;
    }
}

TEST(Advice, NamesASettingOnlyWhereTheModelFindsItBetterAtTheSameRate) {
    const Diagnosis beat = captured({.present = PresentMode::fifo}, Hertz{50}, [](int /*frame*/) {
        return Work{1ms, 4ms};
    });
    EXPECT_THAT(beat.findings.at(0).advice,
                HasSubstr('"' + beat.cures.trials.at(beat.cures.better.value()).name + '"'));
    const Diagnosis nearly = captured(with_vsync, {}, [](int frame) {
        return Work{1ms, frame % 100 == 50 ? 20ms : 8ms};
    });
    EXPECT_THAT(nearly.findings.at(0).advice, testing::Not(HasSubstr("30")));
    for (const Trial& trial : diagnosed("ms", {{"70\n72\n69", 100}}).cures.trials) {
        EXPECT_TRUE(trial.as_captured || trial.cap.value_or(Hertz{20}).value >= 20) << trial.name;
    }
}

TEST(Cures, ASteadyCapUnderVsyncHasNoAnimationError) {
    const Diagnosis found =
        diagnosed("SyncInterval,MsBetweenPresents,MsBetweenDisplayChange", {{"1,33.2,33.333\n1,33.467,33.333", 200}});
    EXPECT_TRUE(found.cures.reproduces_log);
    EXPECT_LT(found.cures.trials.at(0).animation_error, 500us);
    for (const Trial& trial : found.cures.trials) {
        // A variable screen of 48 to 60 Hz cannot show 30 fps evenly.
        EXPECT_TRUE(trial.animation_error < 500us || trial.machine.present == PresentMode::vrr) << trial.name;
    }
}

TEST(Cures, TwentyMillisecondsOfWorkOnASixtyHertzScreen) {
    const Diagnosis found = captured(without_vsync, {}, [](int /*frame*/) { return Work{1ms, 19ms}; });
    std::vector<double> rates;
    for (const Trial& trial : found.cures.trials) {
        rates.push_back(std::round(trial.fps.value));
        EXPECT_EQ(trial.smoothest, trial.name == "variable refresh");
    }
    EXPECT_THAT(rates, testing::ElementsAre(50, 50, 30, 50, 30, 50, 50, 50));
}

TEST(Cures, TheFirstRowFindsTheMachineThatMadeTheLog) {
    for (const PresentConfig& machine :
         {PresentConfig{PresentMode::fifo, {144}, {48}, 2, 1}, PresentConfig{PresentMode::fifo, {60}, {48}, 3, 3},
          PresentConfig{PresentMode::immediate, {360}, {48}, 3, 2}}) {
        const Diagnosis found = captured(machine, {}, [](int /*frame*/) { return Work{2ms, 4ms}; });
        const Trial& first = found.cures.trials.at(0);
        EXPECT_TRUE(first.as_captured && found.cures.reproduces_log);
        EXPECT_EQ(std::pair(first.machine.present, first.machine.refresh), std::pair(machine.present, machine.refresh));
        EXPECT_NEAR(in_milliseconds(first.latency), in_milliseconds(found.presentation.latency.value()), 0.5);
    }
}

TEST(Cures, AreNotRankedWhenTheModelCannotReproduceTheLog) {
    const Diagnosis found =
        diagnosed("FrameTime,CPUBusy,GPUBusy,DisplayLatency,DisplayedTime", {{"10,3,9.9,300,10", 200}});
    EXPECT_FALSE(found.cures.reproduces_log);
    EXPECT_THAT(found.cures.conclusion, HasSubstr("300 ms"));
    EXPECT_THAT(found.cures.trials, testing::Each(testing::AllOf(testing::Field(&Trial::smoothest, false),
                                                                 testing::Field(&Trial::quickest, false))));
}

TEST(Cures, StuttersDoNotLowerTheCapAndALockedGameKeepsIts) {
    const auto vsync_cap = [](const Diagnosis& found) { return found.cures.trials.at(4).cap.value().value; };
    EXPECT_EQ(vsync_cap(diagnosed("ms", {{"10", 30}, {"130", 2}, {"10", 30}, {"130", 2}, {"10", 30}})), 60);
    EXPECT_EQ(vsync_cap(diagnosed("ms", {{"33.1\n33.6", 100}})), 30);
}

TEST(Gates, EachHoldsAtItsBoundAndFailsBeyondIt) {
    const Diagnosis before = diagnosed("ms", {{"16", 300}});
    const Diagnosis after = diagnosed("ms", {{"20", 300}});
    const auto misses = [&](const Gates& gates) { return gates.missed_by(after, &before).size(); };
    EXPECT_EQ(misses({.min_fps = 50, .max_p99_ms = 20, .max_frame_ms = 20, .max_stutters = 0, .max_worse_percent = 25}),
              0);
    EXPECT_EQ(misses({.min_fps = 50.1, .max_p99_ms = 19.9, .max_frame_ms = 19.9}), 3);
    // The rate is 20% worse, and the 99th percentile 25%.
    EXPECT_EQ(misses({.max_worse_percent = 22}), 1);
    EXPECT_EQ(misses({.max_worse_percent = 19}), 2);
    EXPECT_THAT(Gates{.max_worse_percent = 0}.missed_by(before, &after), testing::IsEmpty());
    EXPECT_THAT(refusal([&] { return Gates{.max_worse_percent = 5}.missed_by(after, nullptr); }),
                HasSubstr("two logs"));
}

TEST(Gates, ThoseOnSingleFramesRefuseSamples) {
    const Diagnosis samples = diagnosed("Time (s),FrameTime", {{"1,10\n2,10\n3,90\n4,10", 1}});
    EXPECT_THAT(samples.stutters, testing::IsEmpty());
    for (const Gates& gates : {Gates{.max_p99_ms = 99}, Gates{.max_frame_ms = 99}, Gates{.max_stutters = 9}}) {
        EXPECT_THAT(refusal([&] { return gates.missed_by(samples, nullptr); }), HasSubstr("samples"));
    }
    EXPECT_THAT(Gates{.min_fps = 90}.missed_by(samples, nullptr), testing::SizeIs(1));
}

TEST(Gates, ThoseOnSingleFramesRefuseALogWithManyRowsMissing) {
    const auto gate = [](int missing) {
        return Gates{.max_stutters = 0}.missed_by(diagnosed("n,FrameTime", {{"1,10", 90}, {"1,NA", missing}}), nullptr);
    };
    EXPECT_THAT(gate(10), testing::IsEmpty());
    EXPECT_THAT(refusal([&] { return gate(11); }), HasSubstr("11 of"));
}

TEST(SampleLog, ShowsWhatWasPutIntoIt) {
    const Diagnosis found = diagnosed(sample_log(), {});
    EXPECT_THAT(kinds_in(found), testing::UnorderedElementsAre("spikes", "periodic", "slump", "missed_refreshes"));
    EXPECT_THAT(found.log.process, HasSubstr("simulated"));
    EXPECT_THAT(found.cures.conclusion, testing::Not(HasSubstr("slump")));
}

TEST(Peaks, AgreeWithLookingAtEveryValue) {
    EXPECT_TRUE(rc::check([] {
        const auto whole = *rc::gen::container<std::vector<int>>(700, rc::gen::inRange(0, 9999));
        const int first = *rc::gen::inRange(0, 700);
        const int end = *rc::gen::inRange(first + 1, 701);
        RC_ASSERT(Peaks({whole.begin(), whole.end()}).of(first, end) ==
                  static_cast<float>(*std::max_element(whole.begin() + first, whole.begin() + end)));
    }));
}

} // namespace framelab::logs
