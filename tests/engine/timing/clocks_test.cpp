#include "engine/timing/pacer.hpp"
#include "engine/timing/stepper.hpp"
#include "support.hpp"

namespace framelab {
namespace {

/// Each reading takes a little time, and each sleep ends late.
class FakeClock final : public Clock {
public:
    Duration now() override { return time += 200ns; }
    void sleep_until(Duration moment) override {
        slept += std::max(moment + oversleep - time, 0ns);
        time = std::max(time, moment + oversleep);
    }

    bool was_suspended() override { return std::exchange(suspended, false); }

    bool suspended = false;
    Duration time = 1000s;
    Duration oversleep = 30us;
    Duration slept{};
};

std::vector<Duration> starts_of(Schedule::Plan plan, int frames) {
    Schedule schedule;
    schedule.replan(std::move(plan));
    std::vector<Duration> starts{0ns};
    for (Frame frame; frame.index < frames;) {
        const Duration length = schedule.advance(frame);
        frame = {frame.index + 1, frame.time + length, length};
        starts.push_back(frame.time);
    }
    return starts;
}

Duration six_hundred_frames(FakeClock& clock, LimiterMethod method) {
    Limiter limiter(clock, method);
    Duration total{};
    for (int frame = 0; frame < 600; ++frame) {
        clock.time += 1ms;
        total += limiter.wait(Hertz{60}.time_of(frame + 1) - Hertz{60}.time_of(frame));
    }
    return total;
}

} // namespace

TEST(Schedule, FramesStartAtWholeMultiplesOfThePeriod) {
    EXPECT_EQ(starts_of({.rate = {60}}, 120).back(), 2s);
}

TEST(Schedule, LaterFramesFollowFromAHitchsEnd) {
    EXPECT_THAT(starts_of({.rate = {10}, .hitches = {{150ms, 250ms}, {0s, 1ms}}}, 4),
                testing::ElementsAre(0ms, 100ms, 200ms, 450ms, 550ms));
}

TEST(Schedule, JitterNeverAddsUpAndNeverTurnsTimeBack) {
    EXPECT_TRUE(rc::check([](std::uint64_t seed) {
        const Hertz rate{static_cast<double>(*rc::gen::inRange(1, 1000))};
        const std::vector<Duration> starts = starts_of({.rate = rate, .jitter = 1s, .seed = seed}, 200);
        for (int k = 1; k <= 200; ++k) {
            RC_ASSERT(starts[k] > starts[k - 1] && starts[k] >= rate.time_of(k) && starts[k] < rate.time_of(k + 1));
        }
    }));
}

TEST(Limiter, SixHundredFramesTakeTenSecondsMostlyAsleep) {
    FakeClock clock;
    EXPECT_NEAR(in_seconds(six_hundred_frames(clock, LimiterMethod::precise)), 10, 4e-5);
    EXPECT_GT(in_seconds(clock.slept), 9.3);
}

TEST(Limiter, WholeMillisecondsRunFastAndARunningDeadlineDoesNot) {
    FakeClock clock;
    EXPECT_NEAR(in_seconds(six_hundred_frames(clock, LimiterMethod::delay)), 600 * 0.01603, 0.01);
    EXPECT_NEAR(in_seconds(six_hundred_frames(clock, LimiterMethod::sleep)), 10, 1e-3);
    EXPECT_NEAR(in_seconds(six_hundred_frames(clock, LimiterMethod::spin)), 10, 1e-2);
}

TEST(Limiter, ASlightlyLateFrameSpoilsOneIntervalAndIsMadeGood) {
    FakeClock clock;
    Limiter limiter(clock, LimiterMethod::precise);
    clock.time += 10ms + 30us;
    Duration total = limiter.wait(10ms);
    EXPECT_GT(total, 10ms + 30us);
    for (int frame = 1; frame < 400; ++frame) {
        const Duration lasted = limiter.wait(10ms);
        ASSERT_LT(abs(lasted - 10ms), 500ns) << frame;
        total += lasted;
    }
    EXPECT_LT(abs(total - 4s), 1us);
}

TEST(Limiter, AMissedDeadlineBringsNoBurst) {
    FakeClock clock;
    Limiter limiter(clock, LimiterMethod::precise);
    clock.time += 500ms;
    EXPECT_NEAR(in_milliseconds(limiter.wait(10ms)), 500, 0.1);
    EXPECT_NEAR(in_milliseconds(limiter.wait(10ms)), 10, 0.1);
}

TEST(Pacer, GoesSimulatedAfterASecondOfMissesUntilTheCapChanges) {
    FakeClock clock;
    Pacer pacer(clock);
    int frames = 0;
    for (; !pacer.simulated() && frames < 100; ++frames) {
        clock.time += 40ms;
        pacer.wait_real(Hertz{60}.period());
    }
    EXPECT_EQ(frames, 25);
    pacer.configure({.cap = 20});
    EXPECT_FALSE(pacer.simulated());
}

void work_frames(FakeClock& clock, Pacer& pacer, int count, Duration cost, Hertz cap) {
    for (int frame = 0; frame < count; ++frame) {
        clock.time += cost;
        pacer.finish_frame(cap.period());
        pacer.wait_real(cap.period());
    }
}

TEST(Pacer, ReturnsToTheRealClockOnceAWindowIsUncovered) {
    FakeClock clock;
    Pacer pacer(clock);
    work_frames(clock, pacer, 10, 50ms, {60});
    const auto is_simulated_after = [&](Duration cost) {
        for (int frame = 0; frame < 3; ++frame) {
            pacer.wait_simulated(Hertz{60}.period());
            clock.time += cost;
            pacer.finish_frame(Hertz{60}.period());
        }
        return pacer.simulated();
    };
    EXPECT_TRUE(is_simulated_after(50ms));
    EXPECT_TRUE(is_simulated_after(20ms));
    EXPECT_FALSE(is_simulated_after(16ms));
}

TEST(Pacer, SwitchesAtOnceWhenTheCapIsPlainlyOutOfReach) {
    FakeClock clock;
    Pacer pacer(clock);
    pacer.configure({.cap = 20});
    work_frames(clock, pacer, 5, 40ms, {20});
    EXPECT_FALSE(pacer.simulated());
    pacer.configure({.cap = 144});
    EXPECT_TRUE(pacer.simulated());

    Pacer fresh(clock);
    work_frames(clock, fresh, 3, 40ms, {60});
    EXPECT_TRUE(fresh.simulated());
}

/// Frames whose cost is part fixed and part in proportion to their pixels. Gives each render scale in turn.
std::vector<double> scales_taken(FakeClock& clock, Pacer& pacer, Duration full_cost, Hertz cap, int frames) {
    std::vector<double> scales{pacer.render_scale()};
    for (int frame = 0; frame < frames; ++frame) {
        const double pixels = std::pow(pacer.render_scale(), 2) * (1 + 0.2 * std::sin(frame / 20.0));
        work_frames(clock, pacer, 1, 3ms + scaled(full_cost, pixels), cap);
        if (pacer.render_scale() != scales.back()) {
            scales.push_back(pacer.render_scale());
        }
    }
    return scales;
}

TEST(RenderScale, FallsUntilTheCapHoldsAndDoesNotHunt) {
    for (const auto& [cost, scale] : {std::pair(8ms, 1.0), {14ms, 0.85}, {20ms, 0.7}, {28ms, 0.6}, {40ms, 0.5}}) {
        FakeClock clock;
        Pacer pacer(clock);
        pacer.configure({.render_scale = std::nullopt});
        const std::vector<double> scales = scales_taken(clock, pacer, cost, {60}, 3000);
        EXPECT_EQ(scales.back(), scale);
        EXPECT_TRUE(std::is_sorted(scales.rbegin(), scales.rend())) << cost.count();
        EXPECT_FALSE(pacer.simulated()) << cost.count();
        work_frames(clock, pacer, 4, 1ms, {5}); // hitches that were planned
        EXPECT_EQ(pacer.render_scale(), scale);
        pacer.configure({.cap = 10, .render_scale = std::nullopt});
        EXPECT_EQ(pacer.render_scale(), 1);
    }
}

TEST(RenderScale, GoesBeforeTheRealClockDoesAndComesBackAfterASlowSpell) {
    FakeClock clock;
    Pacer pacer(clock);
    pacer.configure({.render_scale = std::nullopt});
    while (!pacer.simulated()) {
        scales_taken(clock, pacer, 100ms, {60}, 1);
    }
    EXPECT_EQ(pacer.render_scale(), 0.5);
    EXPECT_THAT(scales_taken(clock, pacer, 1ms, {60}, 400), testing::ElementsAre(0.5, 1));
}

TEST(RenderScale, StaysWholeForAHitchForAddedWorkAndWithNoCap) {
    for (const Pacer::Options& options :
         {Pacer::Options{.cap = 0, .render_scale = std::nullopt}, {.has_work = true, .render_scale = std::nullopt}}) {
        FakeClock clock;
        Pacer pacer(clock);
        pacer.configure(options);
        EXPECT_THAT(scales_taken(clock, pacer, 100ms, {60}, 20), testing::ElementsAre(1));
    }
    FakeClock clock;
    Pacer pacer(clock);
    pacer.configure({.render_scale = std::nullopt});
    for (const Duration cost : {1ms, 400ms, 1ms, 1ms, 90ms, 90ms, 1ms, 1ms, 1ms, 1ms}) {
        work_frames(clock, pacer, 1, cost, {60});
        EXPECT_EQ(pacer.render_scale(), 1);
    }
}

TEST(Monitor, TheSmoothCapIsTheDivisorNearest60) {
    for (const auto& [reported, cap] : {std::pair(59, 59.94),
                                        {60, 60},
                                        {50, 50},
                                        {75, 75},
                                        {90, 45},
                                        {100, 50},
                                        {119, 59.94},
                                        {120, 60},
                                        {143, 71.93},
                                        {144, 72},
                                        {165, 55},
                                        {240, 60},
                                        {0, 60}}) {
        EXPECT_EQ(Monitor{refresh_rate_from_whole(reported)}.smooth_cap().value, cap) << reported;
    }
    EXPECT_TRUE(Monitor{Hertz{59.94}}.shows_evenly(Hertz{30}.period()));
    EXPECT_FALSE(Monitor{Hertz{144}}.shows_evenly(Hertz{60}.period()));
    EXPECT_FALSE(Monitor{Hertz{60}}.shows_evenly(Hertz{120}.period()));
}

TEST(Pacer, AddedWorkStaysOnTheRealClock) {
    FakeClock clock;
    Pacer pacer(clock);
    pacer.configure({.has_work = true});
    work_frames(clock, pacer, 100, 30ms, {60});
    EXPECT_FALSE(pacer.simulated());
}

TEST(Pacer, TellsALongFrameFromASuspension) {
    FakeClock clock;
    Pacer pacer(clock);
    for (const bool suspended : {false, true}) {
        clock.time += 3s;
        clock.suspended = suspended;
        pacer.finish_frame(10ms);
        EXPECT_NEAR(in_milliseconds(pacer.wait_real(10ms)), suspended ? 10 : 3000, 0.1);
    }
}

// A falling body, stepped by Euler's rule: after n ticks of h it has fallen g h² n (n + 1) / 2, which no delta gives.
TEST(StepPolicies, AFixedTimestepGivesTheSameFallAtAnyFrameRate) {
    struct Body {
        double y = 0;
        double v = 0;
    };
    const auto fallen = [](double ticks) { return 10 * 0.02 * 0.02 * ticks * (ticks + 1) / 2; };
    EXPECT_TRUE(rc::check([&] {
        FixedTimestep<Body> loop;
        Duration time{};
        for (const int microseconds :
             *rc::gen::container<std::vector<int>>(100, rc::gen::resize(100, rc::gen::inRange(1, 90'000)))) {
            time += microseconds * 1us;
            loop.advance(microseconds * 1us, {50}, [](Body& body, Duration tick) {
                body.v += 10 * in_seconds(tick);
                body.y += body.v * in_seconds(tick);
            });
            const double ticks = std::floor(static_cast<double>(time / 1us) / 20'000);
            const double drawn = std::lerp(loop.previous.y, loop.current.y, loop.alpha({50}));
            RC_ASSERT(std::abs(loop.current.y - fallen(ticks)) < 1e-9);
            RC_ASSERT(std::abs(drawn - std::lerp(fallen(std::max(ticks - 1, 0.0)), fallen(ticks),
                                                 in_seconds(time % 20ms) * 50)) < 1e-9);
        }
    }));
}

TEST(StepPolicies, FixedStepsByWholeTicksInterpolatedIsOneTickLateAndExtrapolatedIsNot) {
    GameClock fixed;
    GameClock interpolated;
    GameClock extrapolated;
    for (const auto& [delta, ticked, blended, guessed] :
         {std::tuple(15ms, 0ms, 0ms, 0ms), {15ms, 20ms, 10ms, 30ms}, {55ms, 60ms, 55ms, 55ms}}) {
        EXPECT_EQ(fixed.advance(delta, {.policy = Policy::fixed, .tick_rate = {50}}), ticked);
        EXPECT_EQ(interpolated.advance(delta, {.policy = Policy::interpolated, .tick_rate = {50}}), blended);
        EXPECT_EQ(extrapolated.advance(delta, {.policy = Policy::extrapolated, .tick_rate = {50}}), guessed);
    }
}

TEST(StepPolicies, LeavingAFixedTimestepSpendsItsAccumulator) {
    GameClock clock;
    clock.advance(35ms, {.policy = Policy::interpolated, .tick_rate = {50}});
    clock.advance(10ms, {});
    EXPECT_EQ(clock.drawn, 45ms);
}

TEST(Pacer, OneHitchIsNoReasonToSimulate) {
    FakeClock clock;
    Pacer pacer(clock);
    for (int frame = 0; frame < 200; ++frame) {
        clock.time += frame == 50 ? 1500ms : 1ms;
        pacer.wait_real(Hertz{60}.period());
    }
    EXPECT_FALSE(pacer.simulated());
}

TEST(Pacer, APauseOrASuspensionGivesNoGiantDelta) {
    FakeClock clock;
    Pacer pacer(clock);
    clock.time += 1s;
    pacer.restart();
    EXPECT_NEAR(in_milliseconds(pacer.wait_real(10ms)), 10, 0.1);
    clock.time += 1h;
    EXPECT_NEAR(in_milliseconds(pacer.wait_real(10ms)), 10, 0.1);
}

TEST(Pacer, SlowMotionTakesFewerFramesOfTheSameLength) {
    FakeClock clock;
    Pacer pacer(clock);
    pacer.configure({.playback = 0.1});
    clock.time += 1s;
    pacer.wait_simulated(10ms);
    int frames = 0;
    for (; pacer.take_simulated(10ms); ++frames) {
    }
    EXPECT_EQ(frames, 10);
}

TEST(StepPolicies, NoneDriftsAndNoneStepsBack) {
    EXPECT_TRUE(rc::check([] {
        const StepOptions options{.policy =
                                      static_cast<Policy>(*rc::gen::inRange<std::size_t>(0, policy_names.size()))};
        GameClock clock;
        Duration behind{};
        for (const int microseconds : *rc::gen::container<std::vector<int>>(500, rc::gen::inRange(1, 40'000))) {
            const Duration step = clock.advance(microseconds * 1us, options);
            behind += microseconds * 1us - step;
            RC_ASSERT(step >= 0ns && std::chrono::abs(behind) < 4 * 40ms);
        }
    }));
}

TEST(StepPolicies, SnappedGivesWholePeriodsThroughJitter) {
    SnappedStep policy;
    for (int frame = 0; frame < 1000; ++frame) {
        ASSERT_EQ(policy.step(frame % 2 == 0 ? 19ms : 21ms, {50}), 20ms);
    }
}

} // namespace framelab
