#include "engine/cli/lesson_source.hpp"
#include "modules/code/ships/lessons.hpp"
#include "support.hpp"

namespace framelab::code {
namespace {

Json attempt(std::string_view lesson, std::string_view code, const Assignments& more = {}) {
    Assignments settings{{"lesson", std::string(lesson)}, {"exercise", "on"}, {"code-text", std::string(code)}};
    settings.insert(settings.end(), more.begin(), more.end());
    return new_run("ships", settings).report();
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

} // namespace framelab::code
