#include "engine/core/random.hpp"
#include "modules/game/summary.hpp"
#include "support.hpp"

namespace framelab::game {
namespace {

/// What a made-up game knows in a frame. It may keep what it likes in `x` and `v`.
struct State {
    double dt = 0;
    double time = 0;
    int frame = 0;
    double x = 0;
    double v = 0;
};
using Boxes = std::vector<Rect>;
using Frames = std::function<Boxes(State&)>;

Rect square(double x, double y = 50, int side = 10) {
    return {static_cast<int>(x), static_cast<int>(y), side, side};
}

/// Plays a trial as `record` would. Every game also has a square that moves correctly.
Recording simulate(const Frames& game, const Trial& trial) {
    State state;
    Duration time{};
    Boxes boxes;
    const auto step = [&](Duration to) {
        state.dt = in_seconds(to - std::exchange(time, to));
        state.time = in_seconds(time);
        boxes = game(state);
        boxes.push_back(square(60 * state.time, 145));
        ++state.frame;
    };
    const auto shot = [&] {
        Image image({320, 160});
        for (const Rect box : boxes) {
            const Rect part = box.within(image.size);
            image.paste(Image(part.size(), {255, 255, 255}), part.x, part.y);
        }
        return Shot{time, std::move(image)};
    };
    Recording run{trial.rate, trial.purpose, trial.rate};
    auto pause = trial.pauses.begin();
    for (int frame = 0; frame < 3; ++frame) {
        step(Hertz{60}.time_of(frame));
    }
    for (int frame = 0; 50ms + trial.rate.time_of(frame) < trial.end; ++frame) {
        step(50ms + trial.rate.time_of(frame));
        if (trial.rate.value < 100 || frame % 5 == 0) {
            run.shots.push_back(shot());
        }
        const auto next = std::upper_bound(pause, trial.pauses.end(), time + 1ms);
        std::vector<Shot> stop;
        for (int left = std::exchange(pause, next) != next ? trial.empty_frames : 0; left > 0; --left) {
            step(time + trial.empty_length);
            if (trial.empty_frames > 1 && left <= watched_frames) {
                stop.push_back(shot());
            }
        }
        if (!stop.empty()) {
            run.stops.push_back(std::move(stop));
        }
    }
    for (Duration later{}; trial.recovers && later < recovery; later += recovery_rate.period()) {
        step(trial.end + later);
        if (later >= recovery - lasting) {
            run.recovered.push_back(shot());
        }
    }
    return run;
}

Verdict verdict_on(const Frames& game, const std::vector<KeyPress>& presses = {}) {
    const Experiment experiment{{}, {{30}, {60}, {144}}, 1500ms, {}, presses, {}, {}, {}, {}};
    return judge(experiment, [&](const Trial& trial) { return simulate(game, trial); });
}

using enum Verdict::Kind;

} // namespace

TEST(GameVerdict, WhateverStepsInEachFrameKeepsMovingWhileTheClockIsStopped) {
    const std::map<std::string, Frames> games{
        {"creep", [](State& now) { return Boxes{square(now.frame / 3.0)}; }},
        {"bob", [](State& now) { return Boxes{square(100, 50 + 2 * std::sin(now.frame / 6.0))}; }},
        {"flap", [](State& now) { return Boxes{square(100, 50, 10 + now.frame / 8 % 3 * 2)}; }},
        {"a pose for each frame", [](State& now) { return Boxes{square(100, 50, 10 + now.frame % 4)}; }},
        {"lerp", [](State& now) { return Boxes{square(now.x += (300 - now.x) * 0.05)}; }},
        {"bullets", [](State& now) {
             return Boxes{square(now.frame * 5 % 80, 50, 3), square(80 + now.frame * 5 % 80, 50, 3)};
         }}};
    for (const auto& [name, game] : games) {
        const Verdict verdict = verdict_on(game);
        EXPECT_EQ(verdict.kind, moves_while_stopped) << name;
        EXPECT_NEAR(verdict.evidence.part.y, 55, 8) << name;
        EXPECT_LE(verdict.evidence.part.height, 16) << name;
        EXPECT_THAT(summary_of(verdict), HasSubstr("With the clock stopped, this part kept moving")) << name;
    }
}

TEST(GameVerdict, FrictionAndCooldownsInEachFrameShowOnceTimePasses) {
    const auto friction = [](State& now) { return Boxes{square(now.x += 600 * std::pow(0.95, now.frame) * now.dt)}; };
    EXPECT_EQ(verdict_on(friction).kind, changed_by_empty_frames);
    const auto late_start = [](State& now) { return Boxes{square(now.x += now.frame > 40 ? 200 * now.dt : 0)}; };
    EXPECT_EQ(verdict_on(late_start).kind, changed_by_empty_frames);
}

TEST(GameVerdict, ADeltaTimeThatIsMisusedGivesItsSpeed) {
    // At 110 pixels a second the steps are 3 and 1 pixels, which makes 90 and 60 a second.
    const std::vector<std::pair<std::function<double(double)>, double>> steps_and_speeds_at_30{
        {[](double dt) { return std::floor(110 * dt); }, 1.5},
        {[](double dt) { return 5000 * dt * dt; }, 2},
        {[](double dt) { return 150 * std::min(dt, 1.0 / 60); }, 0.5}};
    for (const auto& each : steps_and_speeds_at_30) {
        const Verdict verdict = verdict_on([&](State& now) { return Boxes{square(now.x += each.first(now.dt))}; });
        EXPECT_EQ(verdict.kind, other_speed);
        EXPECT_NEAR(verdict.evidence.speed.value_or(0), each.second, 0.05);
        EXPECT_TRUE(json_of(verdict)["runs"][0]["speed"].is_null()); // The other square keeps its speed.
    }
}

TEST(GameVerdict, CorrectMotionPassesAtAnySpeedAndSizeIfItIsAFrameLate) {
    for (int seed = 0; seed < 6; ++seed) {
        const Verdict verdict = verdict_on([&](State& now) {
            Boxes boxes;
            for (int thing = 0; thing < 3; ++thing) {
                const auto random = [&](int part) { return random_share(seed, 3 * thing + part); };
                const double time = now.time - (random(0) < 0.5 ? now.dt : 0);
                boxes.push_back(square(100 + 80 * std::sin(8 * random(1) * time), 20 + 30 * thing,
                                       2 + static_cast<int>(10 * random(2))));
            }
            return boxes;
        });
        EXPECT_EQ(verdict.kind, independent) << seed;
    }
}

TEST(GameVerdict, ASmoothedDeltaTimeAndAKeyThatActsATickLateAreNoFaults) {
    EXPECT_EQ(
        verdict_on([](State& now) { return Boxes{square(now.x += 150 * (now.v += (now.dt - now.v) * 0.2))}; }).kind,
        independent);
    const auto tick_late = [](State& now) {
        now.v = now.time <= 0.8 ? 0.8 + (now.dt > 0.02 || now.frame > 40 ? 0 : 1.0 / 60) : now.v;
        return Boxes{square(400 * (std::clamp(now.time, 0.3, now.v) - 0.3))};
    };
    EXPECT_EQ(verdict_on(tick_late, {{"Right", 300ms, 800ms}}).kind, independent);
}

TEST(GameVerdict, AnFpsCounterRecoversWhereverItIsAndACountdownOfFramesDoesNot) {
    for (const int y : {2, 70}) {
        const Verdict verdict = verdict_on([&](State& now) {
            // It is written once a second.
            if (++now.x; std::floor(now.time) > std::floor(now.time - now.dt)) {
                now.v = std::exchange(now.x, 0);
            }
            return Boxes{{5, y, 5 + static_cast<int>(now.v / 12), 8}};
        });
        EXPECT_EQ(verdict.kind, independent);
        EXPECT_EQ(verdict.readouts.size(), 1);
    }
    EXPECT_EQ(verdict_on([](State& now) { return Boxes{{90, 2, 30 - now.frame / 60, 8}}; }).kind, unclear_readout);
}

TEST(GameVerdict, RandomNumbersFromAFixedSeedAccuseNoGame) {
    const auto random = [](const State& now, int part) { return random_share(part, now.frame); };
    const std::map<std::string, Frames> games{
        {"shake", [&](State& now) { return Boxes{square(100 + 8 * random(now, 0), 50 + 8 * random(now, 1), 20)}; }},
        {"sparks", [&](State& now) { return Boxes{square(300 * random(now, 0), 120 * random(now, 1), 4)}; }},
        {"a serve that is drawn until it is played",
         [&](State& now) {
             now.v = now.time < 0.5 ? 120 * random(now, 0) : now.v;
             return now.time < 0.5 ? Boxes{} : Boxes{square(100 * now.time, now.v)};
         }},
        {"a chance per second", [&](State& now) {
             if (random(now, 2) < 3 * now.dt) {
                 now.v = now.time;
                 now.x = 120 * random(now, 1);
             }
             return now.v == 0 ? Boxes{} : Boxes{square(200 * (now.time - now.v), now.x)};
         }}};
    for (const auto& [name, game] : games) {
        EXPECT_FALSE(verdict_on(game).is_dependent()) << name;
    }
}

TEST(GameVerdict, AGameThatOnlyAStoppedClockCrashesIsStillJudged) {
    for (const bool per_frame : {false, true}) {
        const Verdict verdict = verdict_on([&](State& now) {
            if (now.frame > 0 && now.dt < 0.0005) {
                fail("division by zero");
            }
            return Boxes{square(per_frame ? 2 * now.frame : 120 * now.time)};
        });
        EXPECT_EQ(verdict.kind, per_frame ? changed_by_empty_frames : independent);
    }
}

} // namespace framelab::game
