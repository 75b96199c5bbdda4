#include "app/window/fake_host.hpp"
#include "app/window/model/in_workspace.hpp"
#include "engine/core/text.hpp"
#include "window/timeline/journal_lanes.hpp"

namespace framelab {
namespace {

Point point_in(Rect place, float across, float down) {
    return Point(place.x, place.y) + Point(across, down) * Point(place.width, place.height);
}

} // namespace

TEST_F(Drawing, AClickPutsTheCaretOnTheLineThatThePictureShowsAndOnePasteIsOne) {
    FakeWindow window(request_for("ships", {{"fps", "10"}, {"lesson", "wall"}}), {1280, 720});
    window.turn(300ms);
    // A pane of this height has a pitch of 19.
    const Point third_line = point_in(window.host.controls.at("code-text"), 0, 0) + Point(5, 2.5 * 19);
    window.host.copied = "--[[here]]\r\n";
    window.click(third_line);
    window.host.events.push_back({.type = Event::Type::key_down, .key = Key{'v'}, .ctrl = true});
    for (int stall = 0; stall < 10; ++stall) {
        window.turn(50ms);
        window.host.time += 900ms;
    }
    std::vector<std::string> lines = split(read_file(SOURCE_FOLDER "/lessons/wall_naive.lua"), '\n');
    lines.insert(lines.begin() + 2, "--[[here]]");
    EXPECT_EQ(code::pane_text(window.loop.workspace(), 0), join(lines, "\n"));
}

TEST_F(Drawing, AFingerCanGoToAnyStopAndLeaveAndAClickerWorksFromTheCode) {
    WindowRequest request = request_for("spheres", {{"fps", "10"}});
    request.presenter = true;
    FakeWindow window(request, {390, 780});
    const auto tap = [&](const char* control) {
        window.click(point_in(window.host.controls.at(control), 0.5, 0.5), true);
        window.turn(200ms);
        window.turn(200ms);
    };
    window.turn(1ms);
    window.turn(300ms);
    for (const char* control : {"Tour", "Stops", "More stops", "Stop 34", "Previous", "code-text"}) {
        tap(control);
    }
    EXPECT_TRUE(window.loop.workspace().settings().matches({{"lesson", "cooldown"}}));
    window.host.events = {{.type = Event::Type::key_down, .key = Key::page_down}};
    window.turn(200ms);
    EXPECT_TRUE(window.loop.workspace().settings().matches({{"lesson", "spring"}, {"code-text", ""}}));
    tap("Leave");
    EXPECT_FALSE(window.host.full_screen);
}

TEST_F(Drawing, ARightClickResetsASettingAndCtrlZBringsItBack) {
    FakeWindow window(request_for("layers", {{"fps", "10"}, {"max-blur", "3"}}));
    window.turn(300ms);
    window.host.events = {
        {.type = Event::Type::secondary_click, .place = point_in(window.host.controls.at("Blur"), 0.5, 0.5)}};
    window.turn(300ms);
    const Settings defaults = app_catalog().scene("layers").defaults();
    EXPECT_TRUE(window.loop.workspace().settings().matches({{"fps", "10"}, {"max-blur", defaults.text("max-blur")}}));
    window.host.events = {{.type = Event::Type::key_down, .key = Key{'z'}, .ctrl = true}};
    window.turn(100ms);
    EXPECT_TRUE(window.loop.workspace().settings().matches({{"max-blur", "3"}}));
}

TEST_F(Drawing, ATypedCapKeepsItsFraction) {
    FakeWindow window(request_for("layers", {{"fps", "10"}}));
    window.turn(300ms);
    const Point cap = point_in(window.host.controls.at("FPS cap"), 0.5, 0.5);
    for (const Event& event : {Event{.type = Event::Type::key_down, .ctrl = true},
                               {.type = Event::Type::pointer_down, .place = cap},
                               {.type = Event::Type::pointer_up, .place = cap},
                               {.type = Event::Type::key_up},
                               {.type = Event::Type::text, .text = "59.94"},
                               {.type = Event::Type::key_down, .key = Key::enter}}) {
        window.host.events = {event};
        window.turn(120ms);
    }
    EXPECT_EQ(window.loop.workspace().settings().text("fps"), "59.94");
}

TEST_F(Drawing, ALessonsCodeIsShownFromItsFirstLine) {
    const std::string code = "x = 0 function update(dt) end" + std::string(80, '\n');
    FakeWindow window(request_for("ships", {{"fps", "10"}, {"code-text", code}}), {1280, 720});
    window.turn(300ms);
    const Point corner = point_in(window.host.controls.at("code-text"), 0, 0) + Point(5, 5);
    for (const Event& event : {Event{.type = Event::Type::pointer_move, .place = corner},
                               {.type = Event::Type::wheel, .notches = -10},
                               {.type = Event::Type::key_down, .key = Key::page_down},
                               {.type = Event::Type::key_down, .key = Key::page_up},
                               {.type = Event::Type::pointer_down, .place = corner},
                               {.type = Event::Type::pointer_up, .place = corner},
                               {.type = Event::Type::text, .text = "z"}}) {
        window.host.events = {event};
        window.turn(120ms);
        window.turn(120ms);
    }
    EXPECT_EQ(code::pane_text(window.loop.workspace(), 0), 'z' + code);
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
    FakeWindow window(request_for("spheres", {{"fps", "10"}}), {1280, 720});
    window.turn(1ms);
    window.turn(300ms);
    EXPECT_LE(window.host.controls.size(), 31);
    for (const char* name : {"FPS cap", "Blue moves by", "Depth of field", "Screenshot", "Compare", "Tour", "Jump"}) {
        EXPECT_TRUE(window.host.controls.contains(name)) << name;
    }
}

TEST_F(Drawing, ASceneWithNoPlotOrWithManyLinesRuns) {
    for (const std::size_t lines : {0, 4, 9}) {
        Scene scene = app_catalog().scene("layers");
        scene.plot.lines.assign(lines, "line");
        FakeWindow window(WindowRequest{SessionDesc::of(scene, changed(scene.defaults(), {{"fps", "10"}}))});
        window.turn(1ms);
        window.turn(500ms);
        EXPECT_GT(window.loop.report()["frames"], 2);
    }
}

TEST_F(Drawing, AClickDoesNotWaitForSlowPictures) {
    FakeWindow window(request_for("layers", {{"clock", "simulated"}}));
    window.turn(1ms);
    window.turn(100ms);
    window.click(point_in(window.host.controls.at("Pause"), 0, 0) + Point(5, 5));
    const Json pictures = window.loop.report()["window"]["pictures"];
    for (int slow_turn = 0; slow_turn < 5; ++slow_turn) {
        window.host.time += 500ms;
        ASSERT_TRUE(window.loop.tick());
    }
    EXPECT_EQ(window.loop.report()["window"]["pictures"], pictures);
}

TEST_F(Drawing, AtAnySizeAndScaleThePictureShowsAndNoControlsOverlap) {
    for (const Size size : {Size{320, 240}, {500, 780}, {800, 480}, {1280, 720}}) {
        for (const char* scale : {"0.75", "1", "1.6", "3"}) {
            for (const bool presenter : {false, true}) {
                WindowRequest request = request_for("ships", {{"text-scale", scale}, {"fps", "10"}});
                request.presenter = presenter;
                FakeWindow window(request, size);
                window.turn(1ms);
                window.turn(300ms);
                EXPECT_EQ(window.host.full_screen, presenter);
                EXPECT_GT(window.host.controls.at("Picture").size().area(), size.area() / 4);
                EXPECT_TRUE(window.host.controls.contains("FPS cap") && window.host.controls.contains("Pause") &&
                            window.host.controls.contains("Timeline") && window.host.controls.contains("code-text") &&
                            window.host.controls.contains("cure-text"));
                for (const auto& [name, a] : window.host.controls) {
                    EXPECT_LE(a.x + a.width, size.width) << name;
                    for (const auto& [other, b] : window.host.controls) {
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
