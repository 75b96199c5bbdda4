#include "engine/core/random.hpp"
#include "engine/run/saved_run.hpp"
#include "engine/timing/screen_figures.hpp"
#include "support.hpp"

namespace framelab {
namespace {

Pipeline run_machine(PresentConfig machine, std::optional<Hertz> cap, const std::function<Work()>& work, int frames) {
    Pipeline pipeline(machine, cap, 0, 0ns, work());
    while (pipeline.newest() < frames) {
        pipeline.enter(work());
    }
    return pipeline;
}

} // namespace

TEST(Pipeline, GivesTheAnalyticFigures) {
    using enum PresentMode;
    constexpr double period = 1000 / 60.0;
    struct Case {
        PresentConfig machine;
        double cap, cpu, gpu, fps, latency, error;
        const char* limit;
    };
    for (const Case& each : std::vector<Case>{
             {{.present = fifo, .buffers = 2}, 0, 1, 19, 30, 4 * period - 19, 0, "third buffer would give 50"},
             {{.present = fifo}, 0, 1, 19, 50, 20 + 0.4 * period, 1.6 * (20 - period), "does not divide"},
             {{.present = fifo}, 0, 2, 3, 60, 3 * period - 3, 0, "queue is full"},
             {{.present = fifo, .in_flight = 2}, 0, 2, 3, 60, 4 * period - 3, 0, "a cap of 59"},
             {{.present = fifo, .buffers = 2}, 0, 0, 50, 20, 50, 0, "The GPU sets the pace"},
             {{.present = immediate, .in_flight = 2}, 0, 11, 7, 1000 / 11.0, 18, 0, "The CPU sets the pace"},
             {{.present = mailbox}, 0, 2, 3, 60, 20 / 3.0, 20 / 9.0, "70% are never shown"},
             {{.present = vrr, .refresh = {144}, .in_flight = 2}, 138, 2, 3, 138, 5, 0, "The cap sets the pace"},
             {{.present = vrr, .refresh = {144}, .doubling = FrameDoubling::off},
              30,
              2,
              3,
              30,
              5,
              0,
              "The cap sets the pace"},
             {{.present = vrr, .refresh = {144}}, 0, 1, 24, 40, 25, 0, "scanned 2 times"},
             {{.present = vrr, .refresh = {96}}, 0, 1, 44, 1000 / 45.0, 45, 0, "scanned 3 times"}}) {
        const Pipeline pipeline = run_machine(
            each.machine, each.cap > 0 ? std::optional(Hertz{each.cap}) : std::nullopt,
            [&] {
                return Work{from_milliseconds(each.cpu), from_milliseconds(each.gpu)};
            },
            1000);
        const ScreenFigures seen = ScreenFigures::recent(pipeline, pipeline[1000].start);
        EXPECT_NEAR(seen.fps().value, each.fps, 1e-3) << each.limit;
        EXPECT_NEAR(in_milliseconds(seen.latency().value()), each.latency, 1e-3) << each.limit;
        EXPECT_NEAR(in_milliseconds(seen.animation_error()), each.error, 1e-3) << each.limit;
        EXPECT_THAT(explain(pipeline, pipeline[1000].start), HasSubstr(each.limit));
    }
}

TEST(Pipeline, AnyMachineKeepsItsRules) {
    for (std::uint64_t seed = 0; seed < 400; ++seed) {
        Random random(seed);
        const PresentConfig machine{static_cast<PresentMode>(random(1, 6.99F)),
                                    {random(50, 240)},
                                    {random(20, 50)},
                                    static_cast<int>(random(2, 8.99F)),
                                    static_cast<int>(random(1, 4.99F))};
        const std::optional<Hertz> cap = random(0, 1) < 0.5F ? std::optional(Hertz{random(20, 300)}) : std::nullopt;
        const float most = random(1, 30);
        const Pipeline pipeline = run_machine(
            machine, cap,
            [&] {
                return Work{from_milliseconds(random(0, most)), from_milliseconds(random(0.1F, most))};
            },
            200);
        const Hertz refresh = machine.refresh;
        for (std::int64_t i = 8; i < 200; ++i) {
            SCOPED_TRACE(fmt::format("seed {}, frame {}", seed, i));
            const Passage& own = pipeline[i];
            const Passage& last = pipeline[i - 1];
            const bool on_vblank = own.shown == refresh.time_of(refresh.count_by(own.shown));
            ASSERT_GE(own.shown - own.start + 2ns, own.work.cpu + own.work.gpu);
            ASSERT_TRUE(own.start >= last.cpu_end() && own.gpu_start() >= last.done &&
                        own.start >= pipeline[i - machine.in_flight].done);
            ASSERT_TRUE(!cap || own.start - last.start + 1ns >= cap->period());
            if (machine.drops_frames()) {
                ASSERT_TRUE(on_vblank && !own.tears && own.dropped == (pipeline[i + 1].shown == own.shown));
            } else {
                ASSERT_TRUE(!own.dropped && own.shown > last.shown &&
                            own.gpu_start() >= pipeline[i - machine.buffers + 1].shown);
                ASSERT_EQ(own.tears, !on_vblank && machine.present != PresentMode::vrr);
                ASSERT_TRUE(machine.present != PresentMode::fifo || on_vblank);
                ASSERT_TRUE(machine.present != PresentMode::vrr ||
                            (own.shown - last.shown >= refresh.period() && pipeline.scan_by(own.shown) == own.shown));
            }
            const std::vector<Strip> strips = pipeline.strips(pipeline.whole_scan_by(own.start), own.start);
            for (std::size_t k = 1; k < strips.size(); ++k) {
                ASSERT_TRUE(strips[k].top > strips[k - 1].top && strips[k].top < 1 && pipeline[strips[k].frame].tears);
            }
        }
    }
}

TEST(Pipeline, AnImpossibleMachineIsRefusedByName) {
    EXPECT_THAT(refusal([] { return new_run("display", {{"cpu", "0"}, {"gpu", "0"}}); }), HasSubstr("--cpu 0"));
    EXPECT_THAT(refusal([] {
                    return new_run("display", {{"present", "vrr"}, {"vrr-min", "90"}});
                }),
                HasSubstr("--vrr-min 90"));
}

TEST(Pipeline, FrameDoublingNeedsTwiceTheMinimumAndIsOffInAScreenshotThatLacksIt) {
    const auto error_ms = [](const char* refresh, const char* doubling) -> double {
        return finished_run("display", {{"present", "vrr"},
                                        {"cpu", "1"},
                                        {"gpu", "24"},
                                        {"refresh", refresh},
                                        {"frame-doubling", doubling},
                                        {"time", "5"}})
            .report()["display"]["animation_error_ms"];
    };
    EXPECT_NEAR(error_ms("144", "auto"), 0, 1e-5);
    EXPECT_GT(error_ms("144", "off"), 1);
    EXPECT_EQ(error_ms("90", "auto"), error_ms("90", "off"));
    const char* stored = R"({"version": 1, "runs": [{"scene": "spheres", "time_ns": 0, "files": [],
                             "settings": {"present": "vrr"}}]})";
    EXPECT_EQ(parse_saved_runs(stored, app_catalog()).at(0).settings.text("frame-doubling"), "off");
}

TEST(Pipeline, AHitchAddsToTheCpusWork) {
    const framelab::Run run =
        finished_run("spheres", {{"present", "immediate"}, {"fps", "0"}, {"hitch", "0.01:100"}, {"frames", "3"}});
    EXPECT_EQ(run.frame().time, 115ms);
}

} // namespace framelab
