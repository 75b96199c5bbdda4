#include "app/window/model/in_workspace.hpp"
#include "engine/cli/lesson_source.hpp"
#include "engine/core/text.hpp"
#include "modules/code/ships/lessons.hpp"
#include "window/model/lecturing.hpp"
#include "window/model/sharing.hpp"

namespace framelab::code {
namespace {

Json attempt(std::string_view lesson, std::string_view code, const Assignments& more = {}) {
    Assignments settings{{"lesson", std::string(lesson)}, {"exercise", "on"}, {"code-text", std::string(code)}};
    settings.insert(settings.end(), more.begin(), more.end());
    return new_run("ships", settings).report();
}

const std::string burning = "fuel = 100 function update(dt) fuel = fuel * 0.5 ^ dt end";

Json own_attempt(const std::string& code, const std::string& solution = burning, const std::string& judged = "fuel") {
    return attempt("own", code, {{"cure-text", solution}, {"judge", judged}});
}

std::string exercise_stop(const std::string& title, const std::string& solution) {
    return fmt::format("## {0}\n```\nships --lesson own --exercise on --judge fuel --hint 'One, or: two' # Why?\n```\n"
                       "```Lua Starter\n-- {0}'s\nfuel = 1 function update() end\n```\n```lua solution\n{1}\n```\n",
                       title, solution);
}

} // namespace

TEST(Exercises, EachCureSolvesItsLessonAtAnyRateAndNoFaultDoes) {
    for (const ships::Lesson& lesson : ships::lessons()) {
        const std::string_view cure = lesson_source(fmt::format("{}_correct.lua", lesson.name));
        EXPECT_EQ(attempt(lesson.name, cure, {{"lanes", "1,7.3,24,59.94,100,240,1000"}})["solved"], true)
            << lesson.name;
        EXPECT_EQ(attempt(lesson.name, cure, {{"hitch", "0.2:170"}, {"jitter", "5"}})["solved"], true) << lesson.name;
        const Json unsolved = attempt(lesson.name, "");
        EXPECT_EQ(unsolved["solved"], false) << lesson.name;
        EXPECT_TRUE(unsolved["lanes"][0]["correct"].is_null());
    }
}

TEST(Exercises, OnlyTheWholeCurveCounts) {
    EXPECT_EQ(attempt("jump", "y = 150 function update() end")["solved"], false);
    EXPECT_EQ(attempt("wall", "x = 0 function update() end")["solved"], false);
    EXPECT_EQ(attempt("cooldown", "shots = 30 function update() end")["solved"], false);
    // Other cures than the lesson's own.
    EXPECT_EQ(
        attempt("jump",
                "y, v = 0, 600 function update(dt) v = v - 600 * dt y = y + v * dt v = v - 600 * dt end")["solved"],
        true);
    EXPECT_EQ(attempt("cooldown", "t, shots = 0, 0 function update(dt) t = t + dt shots = t // 0.13 end")["solved"],
              true);
    EXPECT_EQ(attempt("judder", "x = 0 function update(dt) x = x + 300 * dt end")["solved"], true);
}

TEST(Exercises, EachLaneIsMarkedAndCodeWithAnErrorSolvesNothing) {
    const Json report = attempt("cruise", "", {{"lanes", "30,60"}});
    EXPECT_EQ(report["lanes"][0]["solved"], false);
    EXPECT_EQ(report["lanes"][1]["solved"], true);
    EXPECT_EQ(
        attempt("cruise", "x = ", {{"code-fallback", std::string(lesson_source("cruise_correct.lua"))}})["solved"],
        false);
    EXPECT_EQ(attempt("cruise", "", {{"show-cure", "on"}})["lanes"][0]["correct"].get<float>(), 600);
}

TEST(Exercises, AFixedTimestepIsToldWhyItIsNotTheExactCurve) {
    const char* ticking = "y, v, left = 0, 600, 0 function update(dt) left = left + dt while left >= 0.01 do "
                          "left = left - 0.01 v = v - 12 y = y + v / 100 end end";
    EXPECT_THAT(attempt("jump", ticking)["why"], HasSubstr("same at every rate"));
    EXPECT_THAT(attempt("jump", "")["why"],
                testing::AllOf(HasSubstr("At 10 fps, y is off by up to 60"), testing::Not(HasSubstr("same"))));
}

TEST(Exercises, AnAnswerToAnOwnOneIsOffByItsShareOfTheSolutionsRange) {
    // The solution falls from 100 to 25, at the end by 17.3 a second. A lag of a frame and a millisecond is forgiven.
    const Json too_full = own_attempt("fuel = 103 function update(dt) fuel = (fuel - 3) * 0.5 ^ dt + 3 end");
    EXPECT_NEAR(too_full["lanes"][3]["spread"], 100 * (3 - 17.3 * (1.0 / 144 + 0.001)) / 75, 0.02);
    EXPECT_EQ(
        own_attempt("local fuel, t = 100, 0 function update(dt) t = t + dt fuel = 100 / 2 ^ t + 0.5 end")["solved"],
        true);
    EXPECT_EQ(own_attempt("fuel = 100 function update() end")["solved"], false);
    EXPECT_EQ(own_attempt("gas = 100 function update() end")["why"], "The code has no variable fuel.");
    EXPECT_EQ(own_attempt("fuel = 100 function update(dt) fuel = 25 + 75 * math.random() end")["solved"], false);
}

TEST(Exercises, AnEventInAnOwnOneMayLandAFrameLateAndWordsAreCompared) {
    const auto timed = [](double end, const char* first) {
        return fmt::format("{} t, x, state = 0, 0, 'walk' function update(dt) t = t + dt if t < {} then x = x + dt "
                           "else state = 'rest' end end",
                           first, end);
    };
    for (const char* judged : {"x", "state"}) {
        EXPECT_EQ(own_attempt(timed(1.25, "a = 'other'"), timed(1.25, ""), judged)["solved"], true) << judged;
        EXPECT_EQ(own_attempt(timed(1.35, ""), timed(1.25, ""), judged)["solved"], false) << judged;
    }
}

TEST(Exercises, ATableMayHaveASecondNameAndAListMustHaveItsLength) {
    const std::string driving = "car = {x = 0} function update(dt) car.x = car.x + dt end";
    EXPECT_EQ(own_attempt(driving + " body = car", driving, "car.x")["solved"], true);
    const auto firing = [](double life) {
        return fmt::format(
            "shots, wait = {{}}, 0 function update(dt) for i = #shots, 1, -1 do shots[i] = shots[i] - dt "
            "if shots[i] <= 0 then table.remove(shots, i) end end wait = wait + dt "
            "while wait >= 0.25 do wait = wait - 0.25 table.insert(shots, {} - wait) end end",
            life);
    };
    EXPECT_EQ(own_attempt(firing(0.7), firing(0.6), "#shots")["solved"], false);
}

TEST(Exercises, OneThatNobodyCouldSolveIsRefusedOrTurnedOff) {
    using testing::ThrowsMessage;
    EXPECT_THAT([] { own_attempt(burning, "fuel = 100 function update() fuel = fuel - 1 end"); },
                ThrowsMessage<Error>(HasSubstr("10 fps")));
    EXPECT_THAT([] { own_attempt(burning, burning, "full"); }, ThrowsMessage<Error>(HasSubstr("it has fuel")));
    for (const Assignments& stored :
         {Assignments{{"lesson", "own"}, {"exercise", "on"}},
          {{"exercise", "on"}, {"cure-text", "x = 0 function update(dt) x = x + dt end"}}}) {
        const framelab::Run run = new_run("ships", stored);
        EXPECT_EQ(run.settings().text("exercise"), "off");
        EXPECT_THAT(run.notes(), testing::ElementsAre(HasSubstr("exercise is off")));
    }
}

TEST(Exercises, AHiddenCureHasNoLineInTheTimeline) {
    EXPECT_EQ(new_run("ships", {{"exercise", "on"}}).simulation().plotted().size(), 1);
    EXPECT_EQ(new_run("ships", {{"exercise", "on"}, {"show-cure", "on"}}).simulation().plotted().size(), 2);
}

using OwnExercises = Model;

TEST_F(OwnExercises, EachStopKeepsItsOwnSolutionThroughTypingADroppedAnswerAndALink) {
    write_file("talk.md", exercise_stop("Burn", burning) +
                              exercise_stop("Fill", "fuel = 0 function update(dt) fuel = fuel + dt end"));
    write_file("answer.lua", burning);
    const auto is_solved = [&] { return workspace->single_run().report()["solved"] == true; };
    drop("talk.md");
    EXPECT_THAT(pane_text(*workspace, 0), testing::StartsWith("-- Burn's\n"));
    EXPECT_THAT(shell_words(words_of_link(*workspace, false)), testing::Contains("One, or: two"));
    type(burning + ' ');
    EXPECT_TRUE(is_solved());
    act([](Workspace& on) { turn_page(on, true); });
    EXPECT_THAT(pane_text(*workspace, 0), testing::StartsWith("-- Fill's\n"));
    act(take_offered_code);
    EXPECT_EQ(pane_text(*workspace, 0), burning + ' ');
    EXPECT_FALSE(is_solved());
    drop("answer.lua");
    EXPECT_FALSE(is_solved());
    EXPECT_EQ(present_stop(*workspace)->title, "Fill");
    edit({{"lesson", "jump"}});
    EXPECT_TRUE(has({{"exercise", "on"}, {"cure-text", ""}, {"hint", ""}}));
}

TEST_F(OwnExercises, PagingPastTheLastLessonRevealsNoCure) {
    start(request_for("ships", {{"lesson", "spring"}, {"exercise", "on"}}));
    act([](Workspace& on) { turn_page(on, true); });
    EXPECT_TRUE(has({{"lesson", "spring"}, {"exercise", "on"}}));
}

TEST_F(OwnExercises, ALectureTakesAHiddenSolutionOnlyFromItsOwnLuaFiles) {
    std::filesystem::create_directory("class");
    for (const char* name : {"private.lua", "class/notes.txt", "class/solution.lua"}) {
        write_file(name, burning);
    }
    const auto stop_with = [](const std::string& file) {
        return parse_lecture(app_catalog(), "## A\n```\nships --lesson own --cure " + file + "\n```", "class/talk.md");
    };
    EXPECT_EQ(stop_with("solution.lua").stops[0].shown.runs[0].settings.text("cure-text"), burning);
    EXPECT_THROW(stop_with("../private.lua"), Error);
    EXPECT_THROW(stop_with("notes.txt"), Error);
}

} // namespace framelab::code
