#include "engine/core/random.hpp"
#include "engine/run/journal.hpp"
#include "support.hpp"

#include <malloc.h>

#include <thread>

namespace framelab {

TEST(Journal, AnyFrameComesBackExactlyInEveryScene) {
    for (const Scene* scene : all_scenes()) {
        Journal journal(
            new_run(scene->name, scene->defaults().has("detail") ? Assignments{{"detail", "8"}} : Assignments{}));
        Random random(3);
        std::map<std::int64_t, std::pair<Json, Settings>> seen;
        for (int frame = 0; frame < 2500; ++frame) {
            if (random(0, 1) < 0.02F) {
                journal.apply(changed(journal.run().settings(), {{"fps", std::to_string(random(20, 200))}}));
            }
            if (random(0, 1) < 0.01F) {
                journal.hitch_now();
            }
            if (frame % 128 <= 1) {
                seen.emplace(frame, std::pair(journal.run().state(), journal.run().settings()));
            }
            journal.step(journal.planned_length() + from_milliseconds(random(0, 3)));
        }
        for (auto frame = seen.rbegin(); frame != seen.rend(); ++frame) {
            journal.seek(frame->first);
            ASSERT_EQ(journal.run().state(), frame->second.first) << scene->name << ' ' << frame->first;
            ASSERT_TRUE(journal.run().settings() == frame->second.second);
        }
        while (journal.present() < seen.rbegin()->first) {
            journal.step(1ms);
        }
        EXPECT_EQ(journal.run().state(), seen.rbegin()->second.first) << "playing replays what was recorded";
    }
}

TEST(Journal, AnEditInThePastStartsANewFutureAndSlowMotionDoesNot) {
    Journal journal(new_run("spheres", {{"fps", "10"}}));
    for (int frame = 0; frame < 3000; ++frame) {
        journal.step();
    }
    journal.seek(5);
    journal.apply(changed(journal.run().settings(), {{"playback", "0.1"}, {"size", "300x200"}}));
    EXPECT_EQ(journal.latest(), 3000);
    journal.seek(0);
    EXPECT_TRUE(journal.run().settings().matches({{"playback", "0.1"}}));
    journal.seek(5);
    journal.apply(changed(journal.run().settings(), {{"speed", "100"}}));
    EXPECT_EQ(journal.latest(), 5);
    journal.step();
    EXPECT_EQ(journal.run().report()["red"]["distance"], 5 * 15 + 100);
}

TEST(Journal, TenMinutesAt144FpsStayWithin50MegabytesAndOlderFramesFallOff) {
    for (const char* scene : {"spheres", "timecode"}) {
        const std::size_t before = mallinfo2().uordblks;
        Journal journal(new_run(scene, {{"fps", "144"}}));
        while (journal.run().frame().time < 12min) {
            journal.step();
        }
        EXPECT_LT(mallinfo2().uordblks, before + 50'000'000) << scene;
        EXPECT_GT(journal.first(), 0);
        EXPECT_LE(journal.entry(journal.first()).time, 2min);
    }
}

TEST(Run, ACopyGoesItsOwnWay) {
    const framelab::Run run = new_run("spheres", {});
    framelab::Run copy = run;
    copy.step();
    EXPECT_EQ(run.report()["red"]["distance"], 0);
    EXPECT_EQ(copy.report()["red"]["distance"], 15);
}

TEST(Run, KnowsTheRateThatItReallyHad) {
    framelab::Run run = new_run("spheres", {});
    run.step();
    EXPECT_FALSE(run.rate_short_of_cap());
    for (int frame = 0; frame < 60; ++frame) {
        run.step(40ms);
    }
    EXPECT_NEAR(run.rate_short_of_cap().value().value, 25, 0.1);
}

TEST(AssetStore, LoadsOnceForTwoWhoAskTogether) {
    AssetStore store;
    std::atomic<int> loads = 0;
    const auto ask = [&] {
        return store.get<int>("slow", [&] {
            std::this_thread::sleep_for(50ms);
            return ++loads;
        });
    };
    std::shared_ptr<const int> theirs;
    std::thread other([&] { theirs = ask(); });
    const std::shared_ptr<const int> ours = ask();
    other.join();
    EXPECT_EQ(ours, theirs);
    EXPECT_EQ(loads, 1);
}

} // namespace framelab
