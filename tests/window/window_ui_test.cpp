#include "window/fake_host.hpp"

namespace framelab {
namespace {

void turn(FrameLoop& loop, FakeHost& host, Duration length) {
    for (const Duration end = host.time + length; host.time < end || !host.events.empty() || host.controls.empty();) {
        ASSERT_TRUE(loop.turn());
    }
}

} // namespace

TEST_F(Drawing, ASceneWithNoPlotOrWithManyLinesRuns) {
    for (const std::size_t lines : {0, 4, 9}) {
        Scene scene = find_scene("layers");
        scene.plot.lines.assign(lines, "line");
        FakeHost host;
        FrameLoop loop(host, {.scene = &scene, .settings = changed(scene.defaults(), {{"fps", "10"}})}, host.time);
        turn(loop, host, 1ms);
        turn(loop, host, 500ms);
        EXPECT_GT(loop.report()["frames"], 2);
    }
}

TEST_F(Drawing, AClickDoesNotWaitForSlowPictures) {
    FakeHost host;
    FrameLoop loop(host, {.scene = &find_scene("layers"), .settings = settings_of("layers", {{"clock", "simulated"}})},
                   host.time);
    turn(loop, host, 1ms);
    turn(loop, host, 100ms);
    const Rect pause = host.controls.at("Pause");
    const Point place(pause.x + 5, pause.y + 5);
    host.events = {{.type = Event::Type::pointer_down, .place = place},
                   {.type = Event::Type::pointer_up, .place = place}};
    const Json pictures = loop.report()["window"]["pictures"];
    for (int slow_turn = 0; slow_turn < 5; ++slow_turn) {
        host.time += 500ms;
        ASSERT_TRUE(loop.turn());
    }
    EXPECT_EQ(loop.report()["window"]["pictures"], pictures);
}

TEST_F(Drawing, AtAnySizeAndScaleThePictureShowsAndNoControlsOverlap) {
    for (const Size size : {Size{320, 240}, {500, 780}, {800, 480}, {1280, 720}}) {
        for (const char* scale : {"0.75", "1", "1.6", "3"}) {
            for (const bool presenter : {false, true}) {
                FakeHost host;
                host.pixels = size;
                FrameLoop loop(host,
                               {.scene = &find_scene("ships"),
                                .settings = settings_of("ships", {{"text-scale", scale}, {"fps", "10"}}),
                                .presenter = presenter},
                               host.time);
                turn(loop, host, 1ms);
                turn(loop, host, 300ms);
                EXPECT_EQ(host.full_screen, presenter);
                EXPECT_GT(host.controls.at("Picture").size().area(), size.area() / 4);
                EXPECT_TRUE(host.controls.contains("FPS cap") && host.controls.contains("Pause") &&
                            host.controls.contains("Timeline"));
                for (const auto& [name, a] : host.controls) {
                    EXPECT_LE(a.x + a.width, size.width) << name;
                    for (const auto& [other, b] : host.controls) {
                        const bool apart = a.x + a.width <= b.x || b.x + b.width <= a.x || a.y + a.height <= b.y ||
                                           b.y + b.height <= a.y;
                        EXPECT_TRUE(name == other || apart || a == b)
                            << name << " and " << other << " at " << size.width << ' ' << scale;
                    }
                }
            }
        }
    }
}

TEST(TimeAxis, ZoomsAboutThePointerFromTheWholeRunToSingleFrames) {
    const TimeRange whole{0s, 600s};
    TimeAxis axis;
    axis.follow(whole, 600s, true);
    EXPECT_EQ(axis.shown().to, 600s);
    const Duration under = axis.time_at(0.25);
    for (int notch = 0; notch < 40; ++notch) {
        axis.zoom(0.7, 0.25, whole);
        axis.follow(whole, 600s, true);
    }
    EXPECT_LT(abs(axis.time_at(0.25) - under), 1us);
    EXPECT_EQ(axis.shown().to - axis.shown().from, 5ms);
    axis.zoom(1e6, 0.5, whole);
    axis.follow(whole, 600s, true);
    EXPECT_EQ(axis.shown().to - axis.shown().from, 600s);
}

} // namespace framelab
