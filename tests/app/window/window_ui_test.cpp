#include "app/window/fake_host.hpp"
#include "app/window/model/in_workspace.hpp"
#include "engine/core/text.hpp"
#include "window/timeline/journal_lanes.hpp"

namespace framelab {
namespace {

void turn(FrameLoop& loop, FakeHost& host, Duration length) {
    for (const Duration end = host.time + length;
         host.time < end || !host.events.empty() || host.controls.empty() || loop.workspace().loading();) {
        ASSERT_TRUE(loop.tick());
    }
}

Point point_in(Rect place, float across, float down) {
    return Point(place.x, place.y) + Point(across, down) * Point(place.width, place.height);
}

} // namespace

TEST_F(Drawing, AClickPutsTheCaretOnTheLineThatThePictureShowsAndOnePasteIsOne) {
    FakeHost host;
    host.pixels = {1280, 720};
    FrameLoop loop(host, request_for("ships", {{"fps", "10"}, {"lesson", "wall"}}), host.time);
    turn(loop, host, 300ms);
    // A pane of this height has a pitch of 19.
    const Point third_line = point_in(host.controls.at("code-text"), 0, 0) + Point(5, 2.5 * 19);
    host.copied = "--[[here]]\r\n";
    host.events = {{.type = Event::Type::pointer_down, .place = third_line},
                   {.type = Event::Type::pointer_up, .place = third_line},
                   {.type = Event::Type::key_down, .key = Key{'v'}, .ctrl = true}};
    for (int stall = 0; stall < 10; ++stall) {
        turn(loop, host, 50ms);
        host.time += 900ms;
    }
    std::vector<std::string> lines = split(read_file(SOURCE_FOLDER "/lessons/wall_naive.lua"), '\n');
    lines.insert(lines.begin() + 2, "--[[here]]");
    EXPECT_EQ(code::pane_text(loop.workspace(), 0), join(lines, "\n"));
}

TEST_F(Drawing, AFingerCanGoToAnyStopAndLeaveAndAClickerWorksFromTheCode) {
    FakeHost host;
    host.pixels = {390, 780};
    WindowRequest request = request_for("spheres", {{"fps", "10"}});
    request.presenter = true;
    FrameLoop loop(host, request, host.time);
    const auto tap = [&](const char* control) {
        const Point place = point_in(host.controls.at(control), 0.5, 0.5);
        host.events = {{.type = Event::Type::pointer_down, .place = place, .is_touch = true},
                       {.type = Event::Type::pointer_up, .place = place, .is_touch = true}};
        turn(loop, host, 200ms);
        turn(loop, host, 200ms);
    };
    turn(loop, host, 1ms);
    turn(loop, host, 300ms);
    for (const char* control : {"Tour", "Stops", "More stops", "Stop 34", "Previous", "code-text"}) {
        tap(control);
    }
    EXPECT_TRUE(loop.workspace().settings().matches({{"lesson", "cooldown"}}));
    host.events = {{.type = Event::Type::key_down, .key = Key::page_down}};
    turn(loop, host, 200ms);
    EXPECT_TRUE(loop.workspace().settings().matches({{"lesson", "spring"}, {"code-text", ""}}));
    tap("Leave");
    EXPECT_FALSE(host.full_screen);
}

TEST_F(Drawing, ARightClickResetsASettingAndCtrlZBringsItBack) {
    FakeHost host;
    FrameLoop loop(host, request_for("layers", {{"fps", "10"}, {"max-blur", "3"}}), host.time);
    turn(loop, host, 300ms);
    host.events = {{.type = Event::Type::secondary_click, .place = point_in(host.controls.at("Blur"), 0.5, 0.5)}};
    turn(loop, host, 300ms);
    const Settings defaults = app_catalog().scene("layers").defaults();
    EXPECT_TRUE(loop.workspace().settings().matches({{"fps", "10"}, {"max-blur", defaults.text("max-blur")}}));
    host.events = {{.type = Event::Type::key_down, .key = Key{'z'}, .ctrl = true}};
    turn(loop, host, 100ms);
    EXPECT_TRUE(loop.workspace().settings().matches({{"max-blur", "3"}}));
}

TEST_F(Drawing, ATypedCapKeepsItsFraction) {
    FakeHost host;
    FrameLoop loop(host, request_for("layers", {{"fps", "10"}}), host.time);
    turn(loop, host, 300ms);
    const Point cap = point_in(host.controls.at("FPS cap"), 0.5, 0.5);
    for (const Event& event : {Event{.type = Event::Type::key_down, .ctrl = true},
                               {.type = Event::Type::pointer_down, .place = cap},
                               {.type = Event::Type::pointer_up, .place = cap},
                               {.type = Event::Type::key_up},
                               {.type = Event::Type::text, .text = "59.94"},
                               {.type = Event::Type::key_down, .key = Key::enter}}) {
        host.events = {event};
        turn(loop, host, 120ms);
    }
    EXPECT_EQ(loop.workspace().settings().text("fps"), "59.94");
}

TEST_F(Drawing, ALessonsCodeIsShownFromItsFirstLine) {
    FakeHost host;
    host.pixels = {1280, 720};
    const std::string code = "x = 0 function update(dt) end" + std::string(80, '\n');
    FrameLoop loop(host, request_for("ships", {{"fps", "10"}, {"code-text", code}}), host.time);
    turn(loop, host, 300ms);
    const Point corner = point_in(host.controls.at("code-text"), 0, 0) + Point(5, 5);
    for (const Event& event : {Event{.type = Event::Type::pointer_move, .place = corner},
                               {.type = Event::Type::wheel, .notches = -10},
                               {.type = Event::Type::key_down, .key = Key::page_down},
                               {.type = Event::Type::key_down, .key = Key::page_up},
                               {.type = Event::Type::pointer_down, .place = corner},
                               {.type = Event::Type::pointer_up, .place = corner},
                               {.type = Event::Type::text, .text = "z"}}) {
        host.events = {event};
        turn(loop, host, 120ms);
        turn(loop, host, 120ms);
    }
    EXPECT_EQ(code::pane_text(loop.workspace(), 0), 'z' + code);
}

TEST_F(Model, TheTimelineAndThePictureGiveAFrameOneLength) {
    edit({{"fps", "10"}, {"hitch", "0.3:200"}});
    play(8);
    workspace->playback().seek_to_bar(350ms);
    const Journal& journal = workspace->session().edited().journal;
    EXPECT_EQ(journal.frame_covering(350ms), 4);
    EXPECT_EQ(journal.present(), 4);
    EXPECT_EQ(journal.run().frame().delta, 200ms);
    EXPECT_THAT(describe_frame(journal, 4),
                testing::AllOf(HasSubstr("Frame 4 at 0.500 s\n200.00 ms"), HasSubstr("hitch")));
    EXPECT_THAT(describe_frame(journal, 3), HasSubstr("\n100.00 ms"));
}

TEST_F(Drawing, CaptionsHaveTheSignsOfMathematics) {
    const GlyphAtlas atlas(1);
    for (const Font font : {Font::body, Font::title}) {
        EXPECT_THAT(atlas.shape("≤≥≈≠→←↔×±∞√²", font), testing::Not(testing::Contains(atlas.shape("?", font)[0])));
    }
}

TEST_F(Drawing, TheFirstScreenHasFewControls) {
    FakeHost host;
    host.pixels = {1280, 720};
    FrameLoop loop(host, request_for("spheres", {{"fps", "10"}}), host.time);
    turn(loop, host, 1ms);
    turn(loop, host, 300ms);
    EXPECT_LE(host.controls.size(), 31);
    for (const char* name : {"FPS cap", "Blue moves by", "Depth of field", "Screenshot", "Compare", "Tour", "Jump"}) {
        EXPECT_TRUE(host.controls.contains(name)) << name;
    }
}

TEST_F(Drawing, ASceneWithNoPlotOrWithManyLinesRuns) {
    for (const std::size_t lines : {0, 4, 9}) {
        Scene scene = app_catalog().scene("layers");
        scene.plot.lines.assign(lines, "line");
        FakeHost host;
        FrameLoop loop(host, {SessionDesc::of(scene, changed(scene.defaults(), {{"fps", "10"}}))}, host.time);
        turn(loop, host, 1ms);
        turn(loop, host, 500ms);
        EXPECT_GT(loop.report()["frames"], 2);
    }
}

TEST_F(Drawing, AClickDoesNotWaitForSlowPictures) {
    FakeHost host;
    FrameLoop loop(host, request_for("layers", {{"clock", "simulated"}}), host.time);
    turn(loop, host, 1ms);
    turn(loop, host, 100ms);
    const Rect pause = host.controls.at("Pause");
    const Point place(pause.x + 5, pause.y + 5);
    host.events = {{.type = Event::Type::pointer_down, .place = place},
                   {.type = Event::Type::pointer_up, .place = place}};
    const Json pictures = loop.report()["window"]["pictures"];
    for (int slow_turn = 0; slow_turn < 5; ++slow_turn) {
        host.time += 500ms;
        ASSERT_TRUE(loop.tick());
    }
    EXPECT_EQ(loop.report()["window"]["pictures"], pictures);
}

TEST_F(Drawing, AtAnySizeAndScaleThePictureShowsAndNoControlsOverlap) {
    for (const Size size : {Size{320, 240}, {500, 780}, {800, 480}, {1280, 720}}) {
        for (const char* scale : {"0.75", "1", "1.6", "3"}) {
            for (const bool presenter : {false, true}) {
                FakeHost host;
                host.pixels = size;
                FrameLoop loop(
                    host,
                    {.desc = request_for("ships", {{"text-scale", scale}, {"fps", "10"}}).desc, .presenter = presenter},
                    host.time);
                turn(loop, host, 1ms);
                turn(loop, host, 300ms);
                EXPECT_EQ(host.full_screen, presenter);
                EXPECT_GT(host.controls.at("Picture").size().area(), size.area() / 4);
                EXPECT_TRUE(host.controls.contains("FPS cap") && host.controls.contains("Pause") &&
                            host.controls.contains("Timeline") && host.controls.contains("code-text") &&
                            host.controls.contains("cure-text"));
                for (const auto& [name, a] : host.controls) {
                    EXPECT_LE(a.x + a.width, size.width) << name;
                    for (const auto& [other, b] : host.controls) {
                        const bool apart = a.x + a.width <= b.x || b.x + b.width <= a.x || a.y + a.height <= b.y ||
                                           b.y + b.height <= a.y;
                        const bool is_code_in_picture = (name == "Picture" || other == "Picture") &&
                                                        (name.ends_with("-text") || other.ends_with("-text"));
                        EXPECT_TRUE(name == other || apart || a == b || is_code_in_picture)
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
