#include "end_to_end/program.hpp"
#include "engine/run/saved_run.hpp"

#include <csignal>
#include <set>

namespace framelab {

class Commands : public InFolder {
protected:
    Commands() {
        unsetenv("DISPLAY");
        unsetenv("WAYLAND_DISPLAY");
    }

    static std::string refused(const std::string& words) {
        const Outcome outcome = execute(command_line(PROGRAM, words));
        EXPECT_EQ(outcome.status, 2) << words;
        return outcome.error;
    }
};

TEST_F(Commands, MarkGivesEachAnswerItsRowWhateverIsWrongWithIt) {
    const std::string solution = "x = 0 function update(dt) x = x + dt end";
    write_file("talk.md",
               fmt::format("## Look\n```\nspheres\n```\n## Walk\n```\nships --lesson own --exercise on --judge x\n```\n"
                           "```lua starter\n{0}\n```\n```lua solution\n{0}\n```\n",
                           solution));
    write_file("good.lua", "\xef\xbb\xbf" + solution + "\r\n");
    write_file("=1+1.lua", "\nx = = 1");
    write_file("endless.lua", "function update() while true do end end");
    const Json answers =
        framelab_does("mark talk.md --stop 2 --json --csv marks.csv good.lua =1+1.lua endless.lua gone.lua")
            .json()["answers"];
    EXPECT_EQ(answers[0]["solved"], true);
    for (int row = 1; const char* cause : {"Line 2", "endless loop", "cannot be read"}) {
        EXPECT_EQ(answers[row]["solved"], false);
        EXPECT_THAT(answers[row++]["why"], HasSubstr(cause));
    }
    EXPECT_THAT(read_file("marks.csv"), testing::StartsWith("file,solved,why\ngood.lua,true,\n'=1+1.lua,false,Line 2"));
    EXPECT_THAT(refused("mark talk.md good.lua"), HasSubstr("--stop 2 (Walk)"));
    EXPECT_THAT(framelab_does("lecture talk.md --list").error, HasSubstr("talk.md:7: The starter already solves"));
    EXPECT_THAT(refused("sim ships --lesson own --exercise on"), HasSubstr("needs a solution"));
    EXPECT_THAT(refused("sim ships --exercise on --cure good.lua"), HasSubstr("fixed answer"));
}

TEST_F(Commands, BadInputNamesItsCauseAndHarmsNothing) {
    write_file("kept.png", "kept");
    for (const auto& [words, cause] : Assignments{{"shot sphere", "did you mean spheres"},
                                                  {"shot --fsp 3", "did you mean --fps"},
                                                  {"shot --fps 0", "only the window"},
                                                  {"shot --time 1 --frames 2", "give one"},
                                                  {"shot --jitter 17", "less than one period"},
                                                  {"shot --from kept.png", "not a PNG"},
                                                  {"shot --trace kept.png", "also an input"},
                                                  {"sheet --vary hitch=1:2", "is a list"},
                                                  {"sheet --vary fps=1,2,3,4 --size 8192x8192", "too large"},
                                                  {"record", ".mp4"}}) {
        EXPECT_THAT(refused(words + " -o kept.png"), HasSubstr(cause));
    }
    EXPECT_THAT(refused("show"), HasSubstr("framelab shot"));
    EXPECT_EQ(read_file("kept.png"), "kept");
    EXPECT_EQ(files_in(), 1);
}

TEST_F(Commands, NoInputIsOverwrittenHoweverItIsNamed) {
    write_file("a.csv", "16\n16\n");
    write_file("a.lua", "x = 0 function update(dt) x = x + dt end");
    write_file("a.obj", grid_obj(2));
    write_file("a.bin", std::string(36, '\0'));
    write_file("a.gltf",
               R"({"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
        "bufferViews": [{"buffer": 0, "byteLength": 36}], "buffers": [{"uri": "a.bin", "byteLength": 36}]})");
    framelab_does("shot --size 32x32 -o a.png");
    framelab_does("record --size 32x32 --frames 0 -o clip");
    std::filesystem::create_hard_link("a.bin", "hard.csv");
    std::filesystem::create_symlink("a.png", "soft.csv");
    const std::size_t files = files_in();
    for (const auto& [words, input] :
         Assignments{{"sheet --vary trace=a.csv,a.csv --csv ./a.csv -o s.png", "a.csv"},
                     {"record ships --vary code=a.lua,a.lua --csv a.lua -o s.mp4", "a.lua"},
                     {"sheet terrain --vary mesh=a.obj --csv a.obj -o s.png", "a.obj"},
                     {"sheet terrain --vary mesh=a.gltf --csv hard.csv -o s.png", "a.bin"},
                     {"octree build a.gltf -o a.bin", "a.bin"},
                     {"sim --from a.png --csv soft.csv", "a.png"},
                     {"sheet --from a.png --vary fps=1,2 -o a.png", "a.png"},
                     {"shot layers --layer a.png@0 -o a.png", "a.png"},
                     {"show --trace a.csv --controls a.csv", "a.csv"},
                     {"record layers --size 32x32 --layer clip/frame-000000.png@0 -o clip", "clip/frame-000000.png"}}) {
        const std::string before = read_file(input);
        EXPECT_THAT(refused(words), HasSubstr("is also an input"));
        EXPECT_EQ(read_file(input), before) << words;
    }
    EXPECT_THAT(refused("shot -o new --csv ./new"), HasSubstr("two outputs"));
    EXPECT_EQ(files_in(), files);
    EXPECT_EQ(framelab_does("shot --from a.png --fps 10 -o a.png --json").json()["frames"], 20);
}

TEST_F(Commands, AnOutputIsWhatItsNameSays) {
    write_file("a.csv", "16\n16\n");
    write_file("a.obj", grid_obj(2));
    EXPECT_THAT(refused("trace a.csv -o x.docx"), HasSubstr("end the name in .png"));
    EXPECT_THAT(refused("sim --csv x.xlsx"), HasSubstr("end the name in .csv"));
    EXPECT_THAT(refused("octree build a.obj -o x.obj"), HasSubstr("end the name in .oct"));
    EXPECT_EQ(files_in(), 2);
    framelab_does("record --size 32x32 --frames 3 -o clip");
    EXPECT_THAT(refused("record --size 32x32 --frames 1 -o clip"), HasSubstr("longer clip"));
}

TEST_F(Commands, AClipReplacesOnlyTheFramesOfAnotherClip) {
    framelab_does("record --size 32x32 --frames 3 -o clip");
    framelab_does("record --size 32x32 --frames 4 -o clip");
    framelab_does("shot --size 32x32 -o clip/frame-000001.png");
    const std::string mine = read_file("clip/frame-000001.png");
    EXPECT_THAT(refused("record --size 32x32 --frames 4 -o clip"), HasSubstr("frame-000001.png: is not from"));
    EXPECT_EQ(read_file("clip/frame-000001.png"), mine);
}

TEST_F(Commands, AGifIsMadeWhateverItsFoldersAreCalled) {
    std::filesystem::create_directory("50%d");
    EXPECT_EQ(execute(command_line("env", "TMPDIR=50%d",
                                   command_line(PROGRAM, "record --size 32x32 --frames 3 -o 50%d/a.gif")))
                  .status,
              0);
    EXPECT_THAT(read_file("50%d/a.gif"), testing::StartsWith("GIF89a"));
}

TEST_F(Commands, NoOutputReplacesStandardInputOrAFileOfALecture) {
    write_file("log", "16\n16\n");
    write_file("a.md", "## A\n\n    spheres\n\n## B\n\n    spheres --trace log\n");
    for (const char* script : {R"("$0" trace - -o log <log)", R"("$0" lecture a.md --controls log)"}) {
        EXPECT_THAT(execute({"sh", "-c", script, PROGRAM}).error, HasSubstr("also an input")) << script;
    }
    EXPECT_EQ(read_file("log"), "16\n16\n");
}

TEST_F(Commands, NoFlagOfACommandHasTheNameOfAScenesSetting) {
    for (const char* command : {"show", "shot", "sim", "sheet", "record"}) {
        for (const Scene* scene : all_scenes()) {
            std::set<std::string> flags;
            for (const std::string& line :
                 split(framelab_does(fmt::format("{} {} --help", command, scene->name)).output, '\n')) {
                EXPECT_TRUE(!line.starts_with("  --") || flags.insert(split(line, ' ').at(2)).second)
                    << command << line;
            }
            EXPECT_GT(flags.size(), 30U);
        }
    }
}

TEST_F(Commands, ASheetsCsvHasTheColumnsOfEveryTile) {
    framelab_does("sheet --vary present=off,fifo --frames 5 --size 32x32 -o s.png --csv s.csv");
    const std::vector<std::string> lines = split(trim(read_file("s.csv")), '\n');
    ASSERT_EQ(lines.size(), 13);
    EXPECT_THAT(lines[0], HasSubstr("display.latency_ms"));
    EXPECT_THAT(lines[1], testing::EndsWith("present=off,,,,,"));
    EXPECT_EQ(split(lines[12], ',').size(), split(lines[0], ',').size());
}

TEST_F(Commands, TheScreensReadingsAreThoseOfItsLastTwoSeconds) {
    // The hitch ends at 6 s, and the screen then shows 59 frames in the second that follows.
    EXPECT_NEAR(framelab_does("sim display --hitch 1:5000 --time 7 --json").json()["display"]["fps"], 29.5, 0.51);
    EXPECT_TRUE(
        framelab_does("sim display --hitch 1:5000 --time 6.01 --json").json()["display"]["latency_ms"].is_null());
}

TEST_F(Commands, UsersTextReachesTheTerminalAsText) {
    write_file("a.lua", R"(x = 0 function update(dt) error("\27[2J\u{9b}") end)");
    write_file("a.csv", "Application,MsBetweenPresents\n\"a \"\"b\"\"\x1b.exe\",16\n");
    EXPECT_THAT(refused("check a.lua"), HasSubstr("\\u001b[2J\\u009b"));
    EXPECT_THAT(framelab_does("trace a.csv").output, HasSubstr("a \"b\"\\u001b.exe"));
    EXPECT_EQ(framelab_does("trace a.csv --json").json()["process"], "a \"b\"\x1b.exe");
}

TEST_F(Commands, TraceWritesAPageWithTheLogsTextEscapedAndGatesByItsExitCode) {
    const std::string rows = join(std::vector<std::string>(50, "<b>&game,10\n"), "");
    write_file("a.csv", "Application,MsBetweenPresents\n" + rows + "<b>&game,90\n" + rows);
    const Outcome outcome = execute(command_line(PROGRAM, "trace a.csv --max-frame 50 -o a.html"));
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.output, testing::Not(HasSubstr("policy")));
    EXPECT_THAT(read_file("a.html"), testing::AllOf(HasSubstr("&lt;b&gt;&amp;game"), testing::Not(HasSubstr("<b>")),
                                                    HasSubstr("Missed --max-frame"), HasSubstr("base64,iVBORw0KGgo")));
    EXPECT_THAT(framelab_does("trace a.csv --max-frame 90 --details").output, HasSubstr("policy"));
}

TEST_F(Commands, ASuspendedProcessIsNoEndlessLoop) {
    write_file("a.lua", "t = 0 function update(dt) for i = 1, 1500 do t = t + 1 end end");
    Running running(command_line(PROGRAM, "sim ships --code a.lua --lesson uptime --lanes 1000,1000,1000"));
    std::this_thread::sleep_for(300ms);
    kill(running.process->id(), SIGSTOP);
    std::this_thread::sleep_for(1700ms);
    kill(running.process->id(), SIGCONT);
    EXPECT_EQ(running.process->wait(), 0) << running.error();
}

TEST_F(Commands, AnEncoderThatComplainsOrIsKilledLeavesTheOldClip) {
    const std::string path = std::getenv("PATH");
    setenv("PATH", (std::filesystem::current_path().string() + ':' + path).c_str(), 1);
    write_file("clip.mp4", "old");
    for (const auto& [ending, cause] :
         Assignments{{"echo No space left on device >&2", "No space left"}, {"kill -9 $$", "killed by signal 9"}}) {
        write_file("ffmpeg", "#!/bin/sh\ncat >/dev/null\n" + ending + '\n');
        std::filesystem::permissions("ffmpeg", std::filesystem::perms::owner_all);
        EXPECT_THAT(refused("record ships --time 0.1 --size 64x64 -o clip.mp4"), HasSubstr(cause));
        EXPECT_EQ(read_file("clip.mp4"), "old");
    }
    setenv("PATH", path.c_str(), 1);
    EXPECT_THAT(refused("record --playback 0.05 --video-fps 1000 --time 86400 -o folder"),
                HasSubstr("1,728,000,000 pictures"));
    EXPECT_EQ(files_in(), 2);
}

TEST_F(Commands, VideoSaysWhatItsColoursAre) {
    for (const auto& [name, codec] : Assignments{{"a.mp4", "h264"}, {"a.webm", "vp9"}}) {
        framelab_does("record ships --time 0.1 --size 64x64 -o " + name);
        const Json stream = execute(command_line("ffprobe", "-of json -show_streams " + name)).json()["streams"][0];
        EXPECT_EQ(stream.at("codec_name"), codec);
        EXPECT_EQ(stream.at("color_transfer"), "iec61966-2-1");
        EXPECT_EQ(stream.at("color_primaries"), "bt709");
    }
}

TEST_F(Commands, WorkThatCannotUnwindIsStillEndedCleanly) {
    Running running(command_line(PROGRAM, "shot --size 4096x4096 --method lens --lens-samples 1024 -o a.png"));
    EXPECT_TRUE(eventually([] { return files_in() == 1; }));
    kill(running.process->id(), SIGTERM);
    EXPECT_EQ(running.process->wait(), 2);
    EXPECT_EQ(files_in(), 0);
}

TEST_F(Commands, DiffSeesSixteenBitsAndAPngsRotation) {
    for (const auto& [name, level] : {std::pair("a", std::uint16_t{30000}), {"b", 30050}}) {
        const std::vector<std::uint16_t> levels(256, level);
        write_file("grey", {reinterpret_cast<const char*>(levels.data()), 512});
        execute(command_line("ffmpeg", fmt::format("-f rawvideo -pix_fmt gray16le -s 16x16 -i grey {}.png", name)));
    }
    const Json found = framelab_does("diff a.png b.png --json").json();
    EXPECT_EQ(found["differing_pixels"], 256);
    EXPECT_NEAR(found["psnr"], 20 * std::log10(65535 / 50.0), 1e-6);

    // An eXIf chunk that says "turn right", with its checksum, after the header.
    const std::string chunk("\0\0\0\x1a"
                            "eXIfMM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0"
                            "\xd6\x67\x4b\x69",
                            38);
    write_png("wide.png", Image({30, 20}));
    std::string file = read_file("wide.png");
    write_file("turned.png", file.insert(33, chunk));
    EXPECT_EQ(read_image("turned.png").size, (Size{20, 30}));
}

TEST_F(Commands, AShotRemembersAndDiffNamesWhatWasOverridden) {
    framelab_does("shot --fps 37 --time 1.5 --hitch 0.5:120 --size 200x150 -o a.png");
    framelab_does("shot --from a.png -o b.png");
    framelab_does("shot --from a.png --fps 10 -o c.png");
    EXPECT_EQ(framelab_does("diff a.png b.png").status, 0);
    const Outcome differing = framelab_does("diff a.png c.png --json");
    EXPECT_EQ(differing.status, 1);
    EXPECT_EQ(differing.json()["settings"], Json::parse(R"([{"name": "fps", "a": "37", "b": "10"}])"));
    EXPECT_EQ(framelab_does("diff a.png c.png --min-psnr 5").status, 0);
}

TEST_F(Commands, AScreenshotOfVersionOneStillOpensOnItsState) {
    Json report = framelab_does("sim --json --from", {SOURCE_FOLDER "/tests/data/version-1.png"}).json();
    EXPECT_EQ(report["red"]["distance"], 15 * report["frames"].get<int>());
    EXPECT_GT(report["frames"], 0);
    EXPECT_NEAR(report["blue"]["distance"], 300 * report["time"].get<double>(), 1e-6);
}

TEST_F(Commands, ASheetAndAClipStartFromAScreenshotsState) {
    const std::string from = SOURCE_FOLDER "/tests/data/version-1.png";
    const Json stored = framelab_does("sim --json --from", {from}).json();
    const std::string row = fmt::format("\n{},{},", stored["frames"].dump(), stored["time"].dump());
    framelab_does("sheet --vary overlay=on,off --size 32x32 -o s.png --csv s.csv --from", {from});
    EXPECT_THAT(read_file("s.csv"), HasSubstr(row));
    EXPECT_EQ(split(trim(read_file("s.csv")), '\n').size(), 3);
    framelab_does("shot --size 32x32 -o a.png --from", {from});
    EXPECT_EQ(framelab_does("record --size 32x32 --video-fps 5 -o clip --json --from", {from}).json()["video_frames"],
              10);
    EXPECT_TRUE(alike(read_image("clip/frame-000000.png"), read_image("a.png")));
    EXPECT_THAT(refused("sim --state 1.eJwD"), HasSubstr("--state: is cut off"));
}

TEST_F(Commands, AMissingOrChangedFileIsReported) {
    write_file("log.txt", "10\n20\n");
    framelab_does("shot --trace log.txt --size 64x48 -o a.png");
    write_file("log.txt", "10\n30\n");
    EXPECT_THAT(refused("sim --from a.png"), HasSubstr("has changed"));
    EXPECT_EQ(framelab_does("sim --from a.png --trace log.txt --json").json()["time"], 0.04);
    std::filesystem::remove("log.txt");
    EXPECT_THAT(refused("sim --from a.png"), HasSubstr("is missing"));
}

TEST_F(Commands, ATileHasThePixelsOfItsShot) {
    Json tile =
        framelab_does("sheet --vary fps=10,60 --vary time=1,2 --size 160x120 -o s.png --json").json()["tiles"][2];
    EXPECT_EQ(tile["label"], "fps=10, time=2");
    framelab_does("shot --fps 10 --size 160x120 -o a.png");
    EXPECT_TRUE(
        alike(read_image("s.png").cropped({tile["x"], tile["y"], tile["width"], tile["height"]}), read_image("a.png")));
}

TEST_F(Commands, AClipShowsEachFrameAsLongAsAScreenWould) {
    framelab_does("record --fps 10 --time 0.25 --playback 0.5 --size 64x48 -o frames");
    ASSERT_EQ(files_in("frames"), 30);
    EXPECT_EQ(read_file("frames/frame-000000.png"), read_file("frames/frame-000011.png"));
    EXPECT_NE(read_file("frames/frame-000011.png"), read_file("frames/frame-000012.png"));
}

TEST_F(Commands, VideoGoesThroughFfmpegWithNoShell) {
    for (const char* name : {"it's a $clip.mp4", "a:b.gif", "-c.webm"}) {
        framelab_does("record --time 1 --size 65x49", {fmt::format("--output={}", name)});
        EXPECT_NEAR(parse_number(execute(command_line("ffprobe", "-v error -show_entries format=duration -of csv=p=0",
                                                      {fmt::format("file:{}", name)}))
                                     .output)
                        .value(),
                    1, 0.05);
    }
}

TEST_F(Commands, WithoutFfmpegItSaysHowToGetItAndItsFailureIsPassedOn) {
    const auto record = [] {
        return execute({"env", "PATH=.", PROGRAM, "record", "--size", "64x48", "-o", "a.mp4"}).error;
    };
    EXPECT_THAT(record(), HasSubstr("install"));
    write_file("ffmpeg", "#!/bin/sh\necho out of tape >&2\nexit 3\n");
    permissions(Path("ffmpeg"), std::filesystem::perms::owner_all);
    EXPECT_THAT(record(), HasSubstr("out of tape"));
    EXPECT_EQ(files_in(), 1);
}

TEST_F(Commands, CtrlCLeavesNothingBehind) {
    write_file("big.obj", grid_obj(500));
    for (const char* words : {"record --time 600 --size 320x240 -o a.mp4", "record --time 600 --size 320x240 -o frames",
                              "sheet --vary time=86400,86399 --fps 1000 -o a.png", "octree build big.obj -o a.oct"}) {
        Running running(command_line(PROGRAM, words));
        ASSERT_TRUE(eventually([] { return files_in() > 1; })) << words;
        std::this_thread::sleep_for(100ms);
        const std::string children =
            execute({"cat", fmt::format("/proc/{0}/task/{0}/children", running.process->id())}).output;
        kill(running.process->id(), SIGINT);
        EXPECT_EQ(running.process->wait(), 2) << words;
        EXPECT_EQ(files_in(), 1) << words;
        EXPECT_TRUE(children.empty() || kill(std::stoi(children), 0) != 0) << words;
    }
}

TEST_F(Commands, TheReferenceIsTheSettingsTable) {
    EXPECT_TRUE(framelab_does("manual").output == read_file(SOURCE_FOLDER "/docs/reference.md"))
        << "run docs/make-pictures";
}

TEST_F(Commands, TheReadmesExamplesRun) {
    int examples = 0;
    for (const std::string& line : split(read_file(SOURCE_FOLDER "/README.md"), '\n')) {
        if (line.starts_with("framelab ") && line.find(" -") != std::string::npos) {
            const std::string command = "\"$0\"" + line.substr(0, line.find('#')).substr(8);
            const Outcome outcome = execute(
                {"sh", "-c", line.starts_with("framelab show") ? "xvfb-run -a " + command + " --frames 2" : command,
                 PROGRAM});
            EXPECT_EQ(outcome.status, line.starts_with("framelab diff") ? 1 : 0) << line << '\n' << outcome.error;
            ++examples;
        }
    }
    EXPECT_GE(examples, 5);
}

TEST_F(Commands, AnOnOffFlagNeedsNoValue) {
    framelab_does("shot --diagram spheres --size 64x64 --dof OFF -o a.png --overlay");
    const Settings stored = parse_saved_runs(read_image("a.png").saved_runs, app_catalog()).at(0).settings;
    EXPECT_TRUE(stored.matches({{"diagram", "on"}, {"dof", "off"}, {"overlay", "on"}}));
    EXPECT_THAT(execute(command_line(PROGRAM, "sim spheres --dof maybe")).error, HasSubstr("--dof maybe"));
}

} // namespace framelab
