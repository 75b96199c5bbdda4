#include "engine/cli/lecture.hpp"
#include "engine/core/limits.hpp"
#include "engine/core/text.hpp"
#include "support.hpp"

namespace framelab {

class Lectures : public InFolder {
protected:
    static Lecture lecture_of(const std::string& text) {
        std::filesystem::create_directory("talk");
        write_file("talk/a.md", text);
        return read_lecture(app_catalog(), "talk/a.md");
    }
    static std::string refusal_of(const std::string& words) {
        return refusal([&] { return lecture_of("# A\n\n## B\nC\n\n```\n\n" + words + "\n```\n"); });
    }
};

TEST_F(Lectures, AHandoutGivesTheSameStopsHoweverItIsSaved) {
    const std::string handout =
        "---\ntitle: Frames\n---\nWelcome.\n\n    no words\n\nFirst\n=====\n"
        "## Red *and* `blue` &amp; caf&eacute;\n![picture](a.png)\n\n> quoted\n\n- listed\n\n"
        "One [link](x)\n<b>two</b>.\n\nMore.\n\n```sh\n$ framelab show layers \\\n  --fps 7 # slow\n```\n"
        "### Notes\n```\nignored\n```\n# Second\nOutside.\n\nLast\n----\n\n    ships\n";
    for (const std::string& saved : {handout, std::string(byte_order_mark) + join(split(handout, '\n'), "\r\n")}) {
        const std::vector<Stop> stops = lecture_of(saved).stops;
        ASSERT_EQ(stops.size(), 2);
        EXPECT_EQ(stops[0].title, "Red and blue & café");
        EXPECT_EQ(stops[0].text, "One link two.");
        EXPECT_EQ(stops[0].chapter, "First");
        EXPECT_EQ(stops[0].place, "talk/a.md:23");
        EXPECT_TRUE(stops[0].shown.runs.at(0).settings.matches({{"fps", "7"}}));
        EXPECT_EQ(stops[1].text + stops[1].chapter + stops[1].words, "Secondships");
    }
}

TEST_F(Lectures, AStopsWordsAreFoundAmongCommentsAndOtherCode) {
    for (const char* body :
         {"```sh\n# the student's machine\nships --fps 7\n```", "```\nships #slow\n --fps 7 # \"\n```",
          "```python\nx += dt\n```\n```Bash\nships --fps 7\n```\n```\nlayers\n```",
          "```yaml\nships --fps 7\n```\n```lua\nx = 1\n```", "<img src=a.png>\n```\nships --fps 7\n```"}) {
        const SavedRun run = lecture_of(fmt::format("## A\n{}\n", body)).stops.at(0).shown.runs.at(0);
        EXPECT_EQ(command_words(run), "ships --fps 7") << body;
    }
    EXPECT_THAT(shell_words("a#b '#c' #ff8800 #d e"), testing::ElementsAre("a#b", "#c", "#ff8800"));
}

TEST_F(Lectures, ACaptionLosesItsMarkupAndNothingElse) {
    const auto caption = [](const std::string& text) {
        return lecture_of("## A\n" + text + "\n\n    ships\n").stops.at(0).text;
    };
    for (const char* text : {"16~17 ms, or 33~34", "~5 ms to 9~", "dt<limit and x>0", "a<b and c>d", "vector<int>",
                             "2*x*dt", "x**2 + y**2", "α*β*γ", "a<b and c=1 or d>0", "(1-k)*x*(1+k)"}) {
        EXPECT_EQ(caption(text), text);
    }
    EXPECT_EQ(caption("a<br/>b <KBD>H</KBD> <span\nclass='x'>c</span><!-- d\ne --> ~~f~~ *g*"), "a b H c f g");
    EXPECT_EQ(caption("<img src=a.png>\nSeen"), "Seen");
    EXPECT_EQ(caption("*Frame*s\n<img src=a.png>\n<video controls>go</video>"), "Frames  go");
}

TEST_F(Lectures, AHeadingIsFoundAfterHtmlAndWithANoBreakSpace) {
    const std::vector<Stop> stops =
        lecture_of(
            "<div>\n## Hidden\n</div>\n## A\n    ships\n<img src=a.png>\n##\u00a0B\n    ships\n<!--\n## Hidden\n-->\n")
            .stops;
    ASSERT_EQ(stops.size(), 2);
    EXPECT_EQ(stops[1].title + stops[1].place, "Btalk/a.md:8");
}

TEST_F(Lectures, AStopCanWriteNothingAndRunsNoShell) {
    for (const char* words : {"spheres --csv made.csv", "terrain --cache-dir made", "spheres --shots-dir made",
                              "spheres -o made.png", "spheres --controls=made.json", "record spheres",
                              "spheres; touch made", "spheres --fps $(touch made)", "spheres --trace /dev/zero",
                              "ships --code /dev/stdin", "--from /dev/stdin", "spheres --help", "spheres --fps '"}) {
        EXPECT_THAT(refusal_of(words), testing::StartsWith("talk/a.md:8: ")) << words;
    }
    EXPECT_EQ(files_in() + files_in("talk"), 2);
}

TEST_F(Lectures, FilesAreFoundBesideTheLecture) {
    write_file("log.csv", "10\n20\n");
    EXPECT_THAT(refusal_of("spheres --trace log.csv"), HasSubstr("no file talk/log.csv"));
    write_file("talk/a b.png", "");
    write_file("talk/mine.lua", "x = 1");
    const Lecture lecture =
        lecture_of("## A\n\n    layers --layer 'a b.png@0.5'\n\n## B\n\n    ships --code mine.lua\n");
    EXPECT_THAT(lecture.stops[0].shown.runs[0].settings.files(), testing::ElementsAre("talk/a b.png"));
    EXPECT_EQ(lecture.stops[1].shown.runs[0].settings.text("code-text"), "x = 1");
}

TEST_F(Lectures, WhatIsNoLectureIsRefusedWithItsCause) {
    std::string many;
    for (std::size_t stop = 0; stop <= limits::max_stops; ++stop) {
        many += "## A\n\n    ships\n\n";
    }
    const Assignments cases{{"# Title\ntext", "no stops"},
                            {"\n## Reading\ntext", "a.md:2: the stop \"Reading\" has no code block"},
                            {"## caf\xe9\n\n    ships", "not UTF-8"},
                            {std::string("\xff\xfe#\0", 4), "UTF-16"},
                            {"<!-- framelab lecture 2 -->\n## A\n\n    ships", "newer format"},
                            {"## A\n" + std::string(601, 'a'), "a.md:2: the caption is over the limit of 600"},
                            {"## A\n```lua\nx = 1\n```", "a stop's code block says what to show"},
                            {"## A\n\n    ships –fps 5", "typographic dash"},
                            {many, "the limit is 500"},
                            {std::string(limits::max_lecture_bytes + 1, ' '), "over the limit"}};
    for (const auto& each : cases) {
        EXPECT_THAT(refusal([&] { return lecture_of(each.first); }), HasSubstr(each.second));
    }
}

TEST_F(Lectures, AnAppendedStopComesBackAsItWasTyped) {
    const auto text = rc::gen::nonEmpty(rc::gen::resize(
        20, rc::gen::container<std::string>(rc::gen::elementOf(std::string("a1.)-+=*_`#>[]()<!&;|~\\:'")))));
    EXPECT_TRUE(rc::check([&] {
        const std::string title = *text;
        const std::string caption = *text + ' ' + *text;
        const std::string code = "-- ```\n" + *text;
        write_file("a.md", "# Mine\r\n- a list");
        append_stop(app_catalog(), "a.md", title, caption, "ships --code-text=" + shell_quoted(code));
        const Stop stop = read_lecture(app_catalog(), "a.md").stops.at(0);
        RC_ASSERT(stop.title == title);
        RC_ASSERT(stop.text == caption);
        RC_ASSERT(stop.shown.runs[0].settings.text("code-text") == code);
        RC_ASSERT(read_file("a.md").starts_with("# Mine\r\n- a list\r\n\r\n## "));
    }));
}

TEST_F(Lectures, AFileThatCannotTakeAStopIsLeftAlone) {
    for (const std::string text : {"## A\n```\nships\n", "## A\n\n    nonsense\n"}) {
        write_file("a.md", text);
        EXPECT_THAT(refusal([] { return append_stop(app_catalog(), "a.md", "B", "", "ships"); }), HasSubstr("a.md"));
        EXPECT_EQ(read_file("a.md"), text);
    }
}

} // namespace framelab
