#include "end_to_end/program.hpp"
#include "engine/core/random.hpp"
#include "engine/run/saved_run.hpp"

namespace framelab {

/// The real window on a screen of its own, driven by xdotool. Controls are found by their names.
class RealWindow : public InFolder {
protected:
    RealWindow() {
        EXPECT_TRUE(eventually([&] { return screen_.output().ends_with('\n'); }));
        setenv("DISPLAY", fmt::format(":{}", trim(screen_.output())).c_str(), 1);

        setenv("SDL_VIDEODRIVER", "x11", 1);
    }
    ~RealWindow() override {
        program.reset();
        kill(screen_.process->id(), SIGTERM);
        screen_.process->wait();
        unsetenv("SDL_VIDEODRIVER");
    }

    void open(const std::string& words, std::vector<std::string> more = {}) {
        more.insert(more.end(), {"--controls", controls_.path() / "controls.json"});
        const std::size_t files_before = files_in();
        program.emplace(command_line(PROGRAM, words, more));
        window =
            trim(execute(command_line("timeout", "60 xdotool search --sync --onlyvisible --name ^framelab$")).output);
        xdo("windowfocus --sync " + window);
        // The window takes no input until its first run is there.
        for (int attempt = 0; attempt < 60 && files_in() == files_before; ++attempt) {
            xdo("sleep 1 key F12 sleep 0.5");
        }
        screenshot();
    }

    static void xdo(const std::string& words) { EXPECT_EQ(execute(command_line("xdotool", words)).status, 0) << words; }
    [[nodiscard]] Json controls() const { return Json::parse(read_file(controls_.path() / "controls.json")); }
    /// The point at shares of a control's width and height, once it is there.
    [[nodiscard]] glm::ivec2 place_of(const std::string& control, float across = 0.5, float down = 0.5) const {
        Json place;
        EXPECT_TRUE(eventually([&] { return !(place = controls()[control]).is_null(); })) << control;
        return glm::vec2(place.at(0).get<float>(), place.at(1).get<float>()) +
               glm::vec2(across, down) * glm::vec2(place.at(2).get<float>(), place.at(3).get<float>());
    }
    void click(const std::string& control, float across = 0.5) const {
        const glm::ivec2 place = place_of(control, across);
        xdo(fmt::format("mousemove --window {} {} {} click 1", window, place.x, place.y));
    }
    void drag(const std::string& control, float from, float to) const {
        drag(place_of(control, from), place_of(control, to));
    }
    void drag(glm::ivec2 from, glm::ivec2 to) const {
        xdo(fmt::format("mousemove --window {0} {1} {2} mousedown 1 mousemove --window {0} {3} {4} mouseup 1", window,
                        from.x, from.y, to.x, to.y));
    }

    /// Presses F12, and gives the file that the window says it saved. Input is taken in order, so all before it is
    /// done.
    Path screenshot() {
        const std::size_t before = program->error().size();
        xdo("key F12");
        EXPECT_TRUE(eventually([&] {
            return program->error().find("Saved ", before) != std::string::npos && program->error().ends_with('\n');
        })) << program->error();
        const std::string said = program->error();
        return split(said.substr(said.rfind("Saved ") + 6), '\n').front();
    }

    /// Clicks a scene's button, and waits until a screenshot shows that scene.
    void switch_to(std::size_t scene) {
        EXPECT_TRUE(eventually([&] {
            xdo("key Escape");
            click(all_scenes().at(scene)->name);
            xdo("sleep 0.3");
            return screenshot().filename().string().starts_with("framelab-" + all_scenes().at(scene)->name);
        })) << scene;
    }

    Settings settings_shown() {
        return parse_saved_runs(read_image(screenshot()).saved_runs, app_catalog()).back().settings;
    }

    Json close() {
        xdo("key ctrl+q");
        EXPECT_EQ(program->process->wait(), 0) << program->error();
        return Json::parse(program->output());
    }

    std::optional<Running> program;
    std::string window;

private:
    TempFile controls_ = scratch_folder();
    Running screen_{command_line("Xvfb", "-displayfd 1 -screen 0 2400x1400x24 -dpi 96 -nolisten tcp")};
};

TEST_F(RealWindow, TheSliderSetsTheCapAndAScreenshotComesBackAfterADrag) {
    open("show --size 900x640 --json");
    drag("FPS cap", 0.5, -0.02F);
    EXPECT_TRUE(settings_shown().matches({{"fps", "1"}}));
    drag("FPS cap", 0.02F, 0.8F);
    drag("Picture", 0.5, 0.7F);
    const Path picture = screenshot();
    const Settings settings = settings_shown();
    EXPECT_GT(settings.as<FrameOptions>().cap.value().value, 150);
    EXPECT_GT(settings.value(settings.row("yaw")).number, 20);
    Json report = close();
    EXPECT_NEAR(report["blue"]["distance"], 300 * report["time"].get<double>(), 1e-3);
    EXPECT_EQ(report["red"]["distance"], 15 * report["frames"].get<int>());

    framelab_does("shot -o again.png --from", {picture});
    EXPECT_TRUE(alike(read_image("again.png"), read_image(picture)));
}

TEST_F(RealWindow, TheDemoInOneFileDrawsAndMovesAsTheRealOneDoes) {
    Running minimal({Path(PROGRAM).parent_path() / "minimal"});
    EXPECT_TRUE(eventually([&] {
        execute(command_line("ffmpeg", "-y -f x11grab -draw_mouse 0 -i",
                             {getenv("DISPLAY"), "-frames:v", "1", "screen.png"}));
        const std::vector<Pixel> pixels = read_image("screen.png").pixels;
        const auto count = [&](std::uint8_t Pixel::*channel) {
            return std::count_if(pixels.begin(), pixels.end(),
                                 [&](Pixel pixel) { return 3 * (pixel.*channel) > pixel.r + pixel.g + pixel.b + 45; });
        };
        return count(&Pixel::r) > 2000 && count(&Pixel::b) > 2000 && count(&Pixel::g) > 50'000;
    }));
    kill(minimal.process->id(), SIGTERM);
    ASSERT_EQ(minimal.process->wait(), 0) << minimal.error();

    // "120 frames in 2.01 s: red is at -600 and blue is at -197"
    const std::vector<std::string> words = split(trim(minimal.output()), ' ');
    const auto expect_same_place = [&](std::size_t word, double x) {
        EXPECT_NEAR(std::remainder(parse_number(words.at(word)).value() - x, 1600), 0, 0.1) << minimal.output();
    };
    expect_same_place(8, report_of("spheres", {{"frames", words.at(0)}})["red"]["x"]);
    framelab::Run run = new_run("spheres", {});
    run.step(from_seconds(parse_number(words.at(3)).value()));
    expect_same_place(13, run.report()["blue"]["x"]);
}

TEST_F(RealWindow, TheArrowKeysStepTheCapAndButtonsLeadThroughTheTourAndCompare) {
    open("show --size 900x640 --fps 25");

    xdo("key Up key Up key Up key Up key Up key Down key Down");
    EXPECT_TRUE(settings_shown().matches({{"fps", "60"}}));
    click("Tour");
    click("Next");
    EXPECT_TRUE(eventually([&] { return settings_shown().matches({{"fps", "10"}}); }));
    // The new caption moves the buttons. A key is taken without a repaint, but a click is not.
    click("Pause");
    screenshot();
    click("Compare");
    click("Close");
    EXPECT_TRUE(eventually([&] { return controls().contains("Next"); }));
}

TEST_F(RealWindow, KeysPauseStepAndRestart) {
    open("show --size 640x480 --fps 20 --json");
    xdo("key space r sleep 1 key period period period");
    screenshot();
    Json report = close();
    EXPECT_EQ(report["frames"], 3);
    EXPECT_EQ(report["time"], 0.15);
}

TEST_F(RealWindow, TheTimelineScrubsLoopsAndRecords) {
    open("show ships --size 800x480 --fps 20 --clock simulated --json");
    xdo("sleep 2 key space");
    drag("Ruler", 0.05F, 0.15F);
    click("Record");
    click("GIF");
    EXPECT_TRUE(eventually([] { return std::filesystem::exists("framelab-ships-0001.gif"); }));
    xdo("key Escape Home");
    click("Timeline", 0.0665F);
    screenshot();
    EXPECT_EQ(close()["frames"], 11) << "the timeline shows 8 s, and frame 11's bar is from 0.5 to 0.55 s";
}

TEST_F(RealWindow, TheScenesStayInReachOfAScrolledPanel) {
    open("show --size 640x400 --json");
    xdo(fmt::format("mousemove --window {} 60 250 sleep 0.3 click --repeat 10 --delay 50 5", window));
    switch_to(2);
    EXPECT_EQ(close()["scene"], "ships");
}

TEST_F(RealWindow, CompareOpensAndItsWipeIsDraggedAndSaved) {
    open("show --size 900x640 --json");
    xdo("key c");
    screenshot();
    click("Wipe");
    drag("Picture", 0.5, 0.25);
    const Image picture = read_image(screenshot());
    click("Difference");
    drag("Gain", 0.3F, 0.9F);
    EXPECT_TRUE(settings_shown().matches({{"fps", "20"}})) << "the gain is no setting of a side";
    close();
    EXPECT_EQ(picture.at(picture.size.width / 4, 120), (Pixel{0xe8, 0xec, 0xf4}));
    const std::vector<SavedRun> sides = parse_saved_runs(picture.saved_runs, app_catalog());
    EXPECT_TRUE(sides.at(0).settings.matches({{"fps", "60"}}) && sides.at(1).settings.matches({{"fps", "20"}}));
}

TEST_F(RealWindow, ACopiedComparisonOpensWhole) {
    open("show --size 900x640 --dof off --json");
    xdo("key c sleep 0.5 key h sleep 0.5 key space");
    const std::vector<SavedRun> sides = parse_saved_runs(read_image(screenshot()).saved_runs, app_catalog());
    close();
    const auto words_of = [](SavedRun side) {
        side.settings.reset(side.settings[&PictureOptions::size]);
        return command_words(side);
    };
    open("show --json " + words_of(sides.at(0)), {"--beside", words_of(sides.at(1))});
    const std::vector<SavedRun> again = parse_saved_runs(read_image(screenshot()).saved_runs, app_catalog());
    EXPECT_EQ(words_of(again.at(0)), words_of(sides[0]));
    EXPECT_EQ(words_of(again.at(1)), words_of(sides[1]));
}

// The model's own tests do this far more thoroughly. This one is for the controls, the dialog and resizing.
TEST_F(RealWindow, SurvivesAMonkey) {
    open("show --size 640x480 --json");
    Random random(7);
    const auto any = [&](int low, int high) {
        return static_cast<int>(random(static_cast<float>(low), static_cast<float>(high)));
    };
    for (const char* name : {"bad.obj", "bad.png", "bad.csv", "bad.wav"}) {
        write_file(name, "not what it says");
    }
    for (std::size_t turn = 0; turn < all_scenes().size(); ++turn) {
        switch_to(turn);
        for (int i = 0; i < 4; ++i) {
            const glm::ivec2 from{any(130, 280), any(140, 300)};
            drag(from, {any(0, 2) * 600, from.y});
            xdo("key Escape");
            drag({any(340, 630), any(0, 470)}, {any(340, 630), any(0, 470)});
            xdo(fmt::format(
                "click {} key {}", any(3, 6),
                std::array{"c", "space", "period", "comma", "Home", "r", "h", "v", "w", "ctrl+z"}.at(any(0, 10))));
        }
        xdo(fmt::format("key Escape o sleep 0.3 type {}",
                        std::array{"bad.obj", "bad.png", "bad.csv", "bad.wav", "gone.oct"}.at(turn % 5)));
        xdo("key Return sleep 0.5");
        xdo(fmt::format("windowsize --sync {0} {1} sleep 0.3 windowsize --sync {0} 640 480", window,
                        turn == 0 ? "2300 1300" : "20 20"));
    }
    switch_to(2);
    EXPECT_THAT(program->error(), testing::AllOf(HasSubstr("bad.obj"), testing::Not(HasSubstr("OpenGL error"))));
    close();
}

} // namespace framelab
