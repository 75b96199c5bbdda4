#include "pictures.hpp"
#include "window/workspace.hpp"

namespace framelab {

/// What a drop or a key does, with no window around it.
class Dropping : public Drawing {
protected:
    Dropping() {
        live().open(find_scene("spheres"), settings_of("spheres", {}), {});
        live().wait();
    }

    LiveRun& live() { return *workspace.solo().edited(); }
    Image painted() { return read_picture(workspace.paint({400, 300})); }
    void settle() {
        do {
            workspace.poll();
        } while (workspace.stage().loading());
    }
    void drop(const Path& path) {
        workspace.attempt([&] { workspace.open_file(path); });
        settle();
    }

    Workspace workspace{renderer, "."};
};

TEST_F(Dropping, AScreenshotOpensPausedOnThatVeryPicture) {
    workspace.stage().step(33ms);
    workspace.handle({.type = Input::Type::drag, .moved = {90, 30}});
    const Image before = painted();
    workspace.save_screenshot();
    workspace.choose_scene(find_scene("ships"));
    settle();
    drop("framelab-spheres-0001.png");
    EXPECT_TRUE(workspace.paused);
    EXPECT_TRUE(alike(read_picture(workspace.paint({900, 500})), before));
}

TEST_F(Dropping, EachKindOfFileGoesWhereItBelongs) {
    write_file("log.CSV", "10\n20\n");
    drop("log.CSV");
    EXPECT_NE(live().run()->trace(), nullptr);
    write_png("a.png", Image({64, 48}));
    workspace.choose_scene(find_scene("layers"));
    drop("a.png");
    drop("a.png");
    EXPECT_EQ(live().run()->report()["layers"].size(), 2);
    EXPECT_EQ(live().run()->report()["layers"][1]["position"], 0.25);
    drop(SOURCE_FOLDER "/tests/data/version-1.oct");
    EXPECT_EQ(live().run()->report()["triangles"], 32);
}

TEST_F(Dropping, ABadFileLeavesTheSceneAsItWas) {
    write_file("bad.oct", "no tree");
    drop("bad.oct");
    EXPECT_THAT(workspace.messages.at(0).text, HasSubstr("bad.oct"));
    EXPECT_EQ(live().scene().name, "spheres");
}

TEST_F(Dropping, AChangeOfMotionRunsBothSidesAgain) {
    workspace.toggle_compare();
    while (workspace.stage().time() < 1s) {
        workspace.stage().step({});
    }
    EXPECT_EQ(workspace.stage().edited()->run()->frame().index, 60);
    EXPECT_THAT(workspace.stage().command(), HasSubstr("framelab shot spheres --fps 20 --time 1 -o a.png"));
    Settings settings = workspace.stage().edited()->settings();
    settings.set("fps", "20");
    workspace.paused = true;
    workspace.edit(settings);
    settle();
    EXPECT_EQ(workspace.stage().edited()->run()->frame().index, 20);
    workspace.comparison()->view.mode = CompareView::Mode::difference;
    EXPECT_TRUE(alike(painted().cropped({0, 50, 400, 200}), Image({400, 200})));
}

} // namespace framelab
