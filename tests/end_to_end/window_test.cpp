#include "core/random.hpp"
#include "end_to_end/program.hpp"
#include "run/recipe.hpp"

namespace framelab {

/// The real window on a screen of its own, driven by xdotool. Places are those of the panel at a scale of 1.
class RealWindow : public InFolder {
protected:
    RealWindow() {
        EXPECT_TRUE(eventually([&] { return screen_.output().ends_with('\n'); }));
        setenv("DISPLAY", fmt::format(":{}", trim(screen_.output())).c_str(), 1);
        setenv("XDG_CACHE_HOME", std::filesystem::absolute("cache").c_str(), 1);
        setenv("SDL_VIDEODRIVER", "x11", 1);
    }
    ~RealWindow() override {
        program.reset();
        kill(screen_.process->id(), SIGTERM);
        screen_.process->wait();
        unsetenv("SDL_VIDEODRIVER");
    }

    void open(const std::string& words) {
        program.emplace(command_line(PROGRAM, words));
        window =
            trim(execute(command_line("timeout", "60 xdotool search --sync --onlyvisible --name ^framelab$")).output);
        xdo("windowfocus --sync " + window);
        // The window takes no input until its first run is there.
        for (int attempt = 0; attempt < 60 && files_in() == 0; ++attempt) {
            xdo("sleep 1 key F12 sleep 0.5");
        }
        screenshot();
    }

    static void xdo(const std::string& words) { EXPECT_EQ(execute(command_line("xdotool", words)).status, 0) << words; }
    void click(int x, int y) const { xdo(fmt::format("mousemove --window {} {} {} click 1", window, x, y)); }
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
            click(std::array{45, 104, 156, 208, 275}.at(scene), 24);
            xdo("sleep 0.3");
            return screenshot().filename().string().starts_with("framelab-" + all_scenes().at(scene)->name);
        })) << scene;
    }

    Settings settings_shown() { return parse_recipes(read_image(screenshot()).recipe, find_scene).back().settings; }

    Json close() {
        xdo("key ctrl+q");
        EXPECT_EQ(program->process->wait(), 0) << program->error();
        return Json::parse(program->output());
    }

    [[nodiscard]] double resident_megabytes() const {
        return std::stod(split(read_file(fmt::format("/proc/{}/statm", program->process->id())), ' ').at(1)) * 4096 /
               1e6;
    }

    std::optional<Running> program;
    std::string window;

private:
    Running screen_{command_line("Xvfb", "-displayfd 1 -screen 0 2400x1400x24 -dpi 96 -nolisten tcp")};
};

TEST_F(RealWindow, TheSliderSetsTheCapAndAScreenshotComesBackAfterADrag) {
    open("show --size 900x640 --json");
    drag({180, 153}, {16, 153});
    EXPECT_EQ(settings_shown().number("fps"), 1);
    drag({16, 153}, {250, 153});
    drag({600, 400}, {700, 380});
    const Path picture = screenshot();
    const Settings settings = settings_shown();
    EXPECT_GT(settings.number("fps"), 150);
    EXPECT_GT(settings.number("yaw"), 20);
    Json report = close();
    EXPECT_NEAR(report["blue"]["distance"], 300 * report["time"].get<double>(), 1e-3);
    EXPECT_EQ(report["red"]["distance"], 15 * report["frames"].get<int>());

    framelab_does("shot -o again.png --from", {picture});
    EXPECT_TRUE(alike(read_image("again.png"), read_image(picture)));
}

TEST_F(RealWindow, KeysPauseStepAndRestart) {
    open("show --size 640x480 --fps 20 --json");
    xdo("key space r sleep 1 key period period period");
    screenshot();
    Json report = close();
    EXPECT_EQ(report["frames"], 3);
    EXPECT_EQ(report["time"], 0.15);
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
    click(160, 85);
    drag({612, 320}, {424, 320});
    const Image picture = read_image(screenshot());
    click(270, 85);
    drag({100, 117}, {280, 117});
    EXPECT_EQ(settings_shown().number("fps"), 60) << "the gain is no setting of a side";
    close();
    EXPECT_EQ(picture.at(100, 120), (Pixel{0xe8, 0xec, 0xf4}));
    const std::vector<Recipe> sides = parse_recipes(picture.recipe, find_scene);
    EXPECT_EQ(sides.at(0).settings.number("fps"), 20);
    EXPECT_EQ(sides.at(1).settings.number("fps"), 60);
}

TEST_F(RealWindow, SurvivesAMonkeyWithoutGrowing) {
    const auto lap = [&] {
        Random random(7);
        const auto any = [&](int low, int high) {
            return static_cast<int>(random(static_cast<float>(low), static_cast<float>(high)));
        };
        for (std::size_t turn = 0; turn < all_scenes().size(); ++turn) {
            switch_to(turn);
            for (int i = 0; i < 4; ++i) {
                const glm::ivec2 from{any(130, 300), any(140, 370)};
                drag(from, {any(0, 2) * 600, from.y});
                xdo("key Escape");
                drag({any(340, 630), any(0, 470)}, {any(340, 630), any(0, 470)});
                xdo(fmt::format("click {} key {}", any(4, 6),
                                std::array{"c", "space", "period", "r", "h", "v", "w", "f"}.at(any(0, 8))));
            }
            xdo(fmt::format("key o sleep 0.3 type {}",
                            std::array{"bad.obj", "bad.png", "bad.csv", "bad.wav", "gone.oct"}.at(turn)));
            xdo("key Return sleep 0.5");
            xdo(fmt::format("windowsize --sync {0} {1} sleep 0.3 windowsize --sync {0} 640 480", window,
                            turn == 0 ? "2300 1300" : "20 20"));
        }
        // Each lap ends on the scene that holds the least, so that what is left over shows.
        switch_to(2);
    };
    const auto objects_after = [&](int laps) {
        open("show --size 640x480 --json");
        for (const char* name : {"bad.obj", "bad.png", "bad.csv", "bad.wav"}) {
            write_file(name, "not what it says");
        }
        std::vector<double> megabytes;
        for (int i = 0; i < laps; ++i) {
            lap();
            megabytes.push_back(resident_megabytes());
        }
        // The first laps compile shaders and stretch the heap, so growth is judged after them.
        if (laps > 3) {
            EXPECT_LT(*std::min_element(megabytes.begin() + 3, megabytes.end()),
                      *std::max_element(megabytes.begin(), megabytes.begin() + 3) + 100)
                << testing::PrintToString(megabytes);
        }
        EXPECT_THAT(program->error(), testing::AllOf(HasSubstr("bad.obj"), testing::Not(HasSubstr("OpenGL error"))));
        return close()["window"]["gl_objects"].get<int>();
    };
    // Timing decides how many of the four sizes of font are held at the end.
    const int after_one = objects_after(1);
    EXPECT_LE(objects_after(6), after_one + 4);
}

} // namespace framelab
