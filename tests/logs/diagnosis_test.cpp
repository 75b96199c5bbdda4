#include "logs/diagnosis.hpp"
#include "support.hpp"

#include <random>

namespace framelab {
namespace {

/// What a capture of a simulated machine would hold.
Diagnosis captured(Machine machine, std::optional<Hertz> cap, const std::function<Work(int)>& work, int frames = 1200) {
    Pipeline pipeline(machine, cap, 0, 0ns, work(0));
    for (int frame = 1; frame <= frames; ++frame) {
        pipeline.enter(work(frame));
    }
    FrameLog log;
    log.has_display_times = log.has_cpu = log.has_gpu = true;
    constexpr int settling = 20;
    Duration last_shown = pipeline[settling - 1].shown;
    for (int frame = settling; frame < frames; ++frame) {
        const Passage& each = pipeline[frame];
        const Duration length = pipeline[frame + 1].start - each.start;
        const Duration gap = each.dropped ? 0ns : each.shown - std::exchange(last_shown, each.shown);
        log.frames.push_back({.length = length,
                              .step = length,
                              .since_last_display = gap,
                              .longest_gap = gap,
                              .cpu = each.work.cpu,
                              .gpu = each.work.gpu,
                              .shown = !each.dropped});
    }
    return {log, std::nullopt};
}

std::vector<std::string> kinds_in(const Diagnosis& diagnosis) {
    std::vector<std::string> kinds;
    std::transform(diagnosis.findings.begin(), diagnosis.findings.end(), std::back_inserter(kinds),
                   std::mem_fn(&Finding::kind));
    return kinds;
}

constexpr Machine with_vsync{.present = PresentMode::fifo, .buffers = 2};
constexpr Machine without_vsync{.present = PresentMode::immediate};

} // namespace

TEST(Findings, SpikesOnATimerAndTheirCause) {
    const Diagnosis found = captured(without_vsync, {}, [](int frame) {
        return Work{frame % 195 == 100 ? 52ms : 2ms, 8ms};
    });
    ASSERT_THAT(kinds_in(found), testing::ElementsAre("spikes", "periodic"));
    EXPECT_EQ(found.findings[1].period, 2s);
    EXPECT_EQ(found.causes.of(found.log, found.statistics.stutters.at(0)), Cause::cpu);
}

TEST(Findings, MissedRefreshesAreCounted) {
    const Diagnosis found = captured(with_vsync, {}, [](int frame) {
        return Work{1ms, frame % 100 == 50 ? 20ms : 8ms};
    });
    ASSERT_THAT(kinds_in(found), testing::ElementsAre("missed_refreshes"));
    EXPECT_EQ(found.findings[0].count, 12);
    EXPECT_EQ(found.causes.bound(), Bound::wait);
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
        const Machine machine = std::array{with_vsync, without_vsync, Machine{PresentMode::vrr, {360}}}.at(seed % 3);
        const double scale = machine == with_vsync ? 0.8 : 1;
        const auto work = [&](int /*frame*/) { return Work{1ms, from_milliseconds(scale * noise(random))}; };
        EXPECT_THAT(kinds_in(captured(machine, {}, work, 600)), testing::IsEmpty()) << seed;
    }
}

TEST(WhatIf, TwentyMillisecondsOfWorkOnASixtyHertzScreen) {
    const Diagnosis found = captured(without_vsync, {}, [](int /*frame*/) { return Work{1ms, 19ms}; });
    std::vector<double> rates;
    for (const Trial& trial : try_cures(found.log, found.workload, Hertz{60})) {
        rates.push_back(std::round(trial.fps.value));
        EXPECT_EQ(trial.smoothest, trial.name == "variable refresh");
    }
    EXPECT_THAT(rates, testing::ElementsAre(50, 30, 50, 30, 50, 50));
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

} // namespace framelab
