#include "app/window/fake_host.hpp"
#include "app/window/model/in_workspace.hpp"
#include "engine/image/resample.hpp"

namespace framelab {

/// A workspace with its picture, but no controls around it.
class Working : public Drawing, public InWorkspace {
protected:
    Working() {
        start(request_for("spheres"));
        actions.emplace(host, *workspace, renderer, request_for("spheres"));
    }

    Image painted(Size area = {400, 300}) {
        actions->stage.paint(workspace->playback(), area, {.live = true, .moving = !workspace->playback().is_paused()});
        return read_picture(*actions->stage.picture());
    }

    FakeHost host;
    std::optional<Actions> actions;
};

TEST_F(Working, AScreenshotOfAScrubbedFrameOpensPausedOnThatVeryPicture) {
    workspace->step(33ms);
    actions->handle({.type = Input::Type::drag, .moved = {90, 30}});
    workspace->playback().set_paused(true);
    const Image before = painted();
    workspace->playback().set_paused(false);
    play(20);
    edit({{"speed", "80"}, {"yaw", "0"}});
    workspace->playback().seek(33ms);
    EXPECT_TRUE(alike(painted(), before));
    actions->exporter.save_screenshot();
    go_to("ships");
    drop("framelab-spheres-0001.png");
    EXPECT_TRUE(workspace->playback().is_paused());
    EXPECT_TRUE(alike(painted({900, 500}), before));
}

TEST_F(Working, CompareKeepsTheUsersSettingsAndAChangeOfMotionRunsBothSidesAgain) {
    edit({{"fps", "30"}});
    act(toggle_compare);
    while (workspace->session().time() < 1s) {
        play(1);
    }
    const auto frame_of_b = [&] { return workspace->session().edited().run().frame().index; };
    EXPECT_EQ(frame_of_b(), 20);
    actions->exporter.copy_moment();
    EXPECT_EQ(
        host.copied,
        "framelab show spheres --fps 30 --time 1 --compare-view side-by-side --beside 'spheres --fps 20 --time 1'");
    const Image at_the_end = painted();
    workspace->playback().seek(500ms);
    EXPECT_EQ(frame_of_b(), 10);
    workspace->playback().seek(1s);
    workspace->playback().set_paused(false);
    EXPECT_TRUE(alike(painted(), at_the_end));
    workspace->playback().set_paused(true);
    edit({{"fps", "30"}});
    EXPECT_EQ(frame_of_b(), 30);
    workspace->arrange({.edited_side = 1, .look = {CompareMode::difference}});
    EXPECT_TRUE(alike(painted().cropped({0, 50, 400, 200}), Image({400, 200})));
}

TEST_F(Working, AScreenshotOfCompareOpensInItsView) {
    act(toggle_compare);
    const CompareLook look{.mode = CompareMode::wipe, .wipe = 0.3, .zoom = 2};
    workspace->arrange({.edited_side = 1, .look = look});
    painted();
    actions->exporter.save_screenshot();
    act(toggle_compare);
    drop("framelab-compare-0001.png");
    EXPECT_EQ(workspace->session().arrangement.look, look);
}

TEST_F(Working, TheLastTwoScreenshotsAreComparedWithTheirSettingsEvenAfterAResize) {
    painted();
    actions->exporter.save_screenshot();
    edit({{"max-blur", "5"}});
    for (const Size size : {Size{400, 300}, {320, 240}}) {
        painted(size);
        actions->exporter.save_screenshot();
        act([&](Workspace& /*on*/) { actions->exporter.compare_last_screenshots(); });
        resume();
        EXPECT_FALSE(workspace->playback().planned_length());
        const std::vector<Side>& sides = workspace->session().sides();
        EXPECT_EQ(differing(), size.width == 400 ? std::vector<std::string>{"max-blur"} : std::vector<std::string>());
        EXPECT_TRUE(alike(sides.at(0).picture->image, fitted_into(read_image(sides.at(0).picture->path), size)));
        EXPECT_TRUE(alike(sides.at(1).picture->image, read_image(sides.at(1).picture->path)));
        act(toggle_compare);
    }
}

TEST_F(Working, CompareShowsScreenshotsAsTheyWereSaved) {
    const framelab::Run run = finished_run("spheres", {{"size", "800x480"}});
    Image image = read_picture(painter.paint(run));
    image.saved_runs = print_saved_runs({saved_run_of(run, false)});
    write_png("a.png", image);
    act([](Workspace& on) { compare_picture(on, 0, read_picture_file(app_catalog(), "a.png")); });
    act([](Workspace& on) { compare_picture(on, 1, read_picture_file(app_catalog(), "a.png")); });
    // Each pane has room for half of its width, between a heading of 50 rows and a footer of 26.
    const Image shown = painted({804, 316});
    const Image half = image_from({400, 240}, [&](int x, int y) {
        Pixel mean;
        for (const auto channel : {&Pixel::r, &Pixel::g, &Pixel::b}) {
            mean.*channel = static_cast<std::uint8_t>(
                (image.at(2 * x, 2 * y).*channel + image.at(2 * x + 1, 2 * y).*channel +
                 image.at(2 * x, 2 * y + 1).*channel + image.at(2 * x + 1, 2 * y + 1).*channel) /
                4);
        }
        return mean;
    });
    for (const int left : {0, 404}) {
        EXPECT_TRUE(alike(shown.cropped({left, 50, 400, 240}), half, 2, 1));
    }
}

TEST_F(Working, ARangeLoopsAndIsFilmedInTheBackground) {
    play(60);
    painted({160, 120});
    loop_range(*workspace, {200ms, 400ms});
    play(13);
    EXPECT_EQ(workspace->session().time(), 200ms);
    actions->exporter.film(".gif");
    play(3);
    while (actions->exporter.filming()) {
        actions->exporter.poll();
    }
    EXPECT_THAT(last_message(), HasSubstr("framelab-spheres-0001.gif"));
    EXPECT_TRUE(read_file("framelab-spheres-0001.gif").starts_with("GIF89a"));
    EXPECT_EQ(workspace->session().time(), 250ms);
}

TEST_F(Working, AClickFocusesOnTheLayerUnderThePointer) {
    go_to("layers");
    painted({640, 480});
    for (const auto& [place, focus] :
         {std::pair(glm::vec2(30, 150), "0.8"), {{600, 150}, "0.8"}, {{320, 352}, "0.6"}}) {
        actions->handle({.type = Input::Type::press, .place = place});
        actions->handle({.type = Input::Type::click, .place = place});
        EXPECT_TRUE(has({{"focus", focus}})) << place.y;
    }
}

TEST_F(Working, ACopiedCommandGivesTheVeryPictureInEveryScene) {
    for (const char* scene : {"spheres", "layers", "ships", "timecode", "display", "terrain"}) {
        start(request_for(scene));
        actions.emplace(host, *workspace, renderer, request_for(scene));
        edit(workspace->scene().code ? Assignments{{"code-text", "-- it's\nx = 1 function update() end"}}
                                     : Assignments{{"fps", "45"}});
        play(10);
        hitch_now(*workspace);
        play(3);
        workspace->step(47ms);
        workspace->playback().set_paused(true);
        painted();
        actions->exporter.save_screenshot();
        actions->exporter.copy_moment();
        ASSERT_EQ(std::system((PROGRAM + host.copied.substr(std::strlen("framelab")) + " >/dev/null").c_str()), 0)
            << host.copied;
        EXPECT_TRUE(alike(read_image("shot.png"), read_image(actions->exporter.gallery().thumbnails().front().path)))
            << scene;
    }
}

TEST_F(Working, GoingRoundTheScenesLeavesNoGlObjectsBehind) {
    const auto objects_after_a_lap = [&] {
        for (const char* scene : {"layers", "timecode", "display", "spheres", "ships"}) {
            go_to(scene);
            painted();
            act(toggle_compare);
            painted();
            act(toggle_compare);
        }
        painted();
        return gl::live_objects();
    };
    const auto first = objects_after_a_lap();
    EXPECT_EQ(objects_after_a_lap(), first);
}

} // namespace framelab
