#include "engine/core/text.hpp"
#include "modules/code/script/explanation.hpp"
#include "support.hpp"

#include <nlohmann/json.hpp>

namespace framelab::code {
namespace {

Verdict checked(const std::string& text, const CheckRules& rules = {},
                const std::vector<double>& rates = {10, 20, 30, 60, 144, 240},
                const std::vector<Episode>& hitches = {}) {
    std::vector<Schedule::Plan> plans(rates.size());
    std::transform(rates.begin(), rates.end(), plans.begin(), [&](double rate) {
        return Schedule::Plan{{rate}, hitches};
    });
    Progress progress;
    return check_code({"mine.lua", text}, plans, rules, progress);
}

std::vector<std::string> names_in(const Verdict& verdict) {
    std::vector<std::string> names(verdict.variables.size());
    std::transform(verdict.variables.begin(), verdict.variables.end(), names.begin(),
                   std::mem_fn(&Verdict::Variable::name));
    return names;
}

std::string first_symptom(const Verdict& verdict) {
    return explain(verdict, *verdict.worst_first().at(0)).symptom;
}

constexpr const char* euler_jump = "y, v = 0, 600 function update(dt) v = v - 1200 * dt y = y + v * dt end";

} // namespace

TEST(Verdict, EachSnippetGetsTheVerdictAndTheKindsThatItStates) {
    const std::string file = read_file(SOURCE_FOLDER "/tests/modules/code/snippets.txt");
    int snippets = 0;
    for (std::size_t start = file.find("\n== "); start != std::string::npos; ++snippets) {
        const std::size_t code = file.find('\n', start + 1);
        const std::string title = file.substr(start + 4, code - start - 4);
        start = file.find("\n== ", code);
        const Json verdict = checked(file.substr(code, start - code)).json();
        const std::string expected = title.substr(title.rfind(": ") + 2);
        EXPECT_EQ(verdict["independent"], expected == "correct") << title;
        std::vector<std::string> kinds;
        for (const Json& variable : verdict["variables"]) {
            kinds.push_back(variable["kind"].is_null()
                                ? "correct"
                                : variable["name"].get<std::string>() + ' ' + variable["kind"].get<std::string>());
        }
        for (const std::string& each : split(expected, ',')) {
            EXPECT_THAT(kinds, testing::Contains(std::string(trim(each)))) << title;
        }
    }
    EXPECT_GE(snippets, 50);
}

TEST(Verdict, AJumpIsOffByHalfAStepOfGravity) {
    const Verdict verdict = checked(euler_jump);
    EXPECT_TRUE(verdict.variables.at(0).independent());
    EXPECT_NEAR(verdict.variables.at(1).runs[0].back().value, -1200 - 600 * 0.1 * 2, 1e-6);
    EXPECT_EQ(first_symptom(verdict), "At 10 fps, y peaks at 120, against 145 at 60.");
}

TEST(Verdict, LeadsWithTheRootCauseAndItsCure) {
    const Verdict verdict = checked("a, z = 0, 0 function update(dt) z = z + 5 a = a + z * dt end");
    EXPECT_EQ(first_symptom(verdict), "At 144 fps, z moves 2.4 times as far as at 60.");
    EXPECT_EQ(explain(verdict, verdict.variables.at(1)).cure, "z = z + per_second * dt");
    EXPECT_EQ(verdict.variables[0].cause, "z");
}

TEST(Verdict, TheFlagsThatItOffersDoAcceptTheError) {
    EXPECT_THAT(ways_to_accept(checked(euler_jump)), testing::ElementsAre(HasSubstr("--tolerance 9")));
    EXPECT_TRUE(checked(euler_jump, {.tolerance = 9}).independent());
    const std::string clamped = "x = 0 function update(dt) x = x + math.min(dt, 0.04) end";
    EXPECT_THAT(ways_to_accept(checked(clamped)), testing::ElementsAre(HasSubstr("--rates 30,60,144,240")));
    EXPECT_TRUE(checked(clamped, {}, {30, 60, 144, 240}).independent());
}

TEST(Verdict, WatchesWhatChangesWhereverItIsKept) {
    const Verdict verdict = checked(R"(SPEED = 5 map = {} for i = 1, 5000 do map[i] = 0 end
        local ship = {x = 0, far = math.huge, guns = {3}} ship.me = ship
        local t = 0 local function move(dt) t = t + dt ship.x = t ship.guns[1] = t ship.done = t > 1 end
        function update(dt) move(dt) end)",
                                    {.time = 1500ms}, {10});
    EXPECT_THAT(names_in(verdict), testing::ElementsAre("ship.done", "ship.guns.1", "ship.x", "t"));
    EXPECT_TRUE(verdict.independent());
    EXPECT_THAT(names_in(checked("puffs = {} function update(dt) table.insert(puffs, {x = dt}) end")),
                testing::ElementsAre("#puffs"));
}

TEST(Verdict, WhatItHasNotSeenIsNotPassed) {
    for (const auto& [verdict, cause] :
         {std::pair(checked("SPEED = 5 function update(dt) end"), "nothing that is watched changes"),
          {checked("last = 0 function update(dt) last = dt end"), "nothing but bookkeeping"},
          {checked("x = 0 function update(dt) x = x + 1 end", {.time = 50ms}), "--time"},
          {checked("x = 0 function update(self, dt) x = x + self end"), "Defold"},
          {checked(euler_jump, {.ignored = {"z"}}), "nothing named z"}}) {
        EXPECT_THAT(verdict.obstacle, HasSubstr(cause));
        EXPECT_FALSE(verdict.independent());
    }
}

TEST(Verdict, AnIgnoredCounterStillShowsInWhatUsesIt) {
    const CheckRules rules{.ignored = {"stats"}};
    EXPECT_TRUE(
        checked("stats, x = {frames = 0}, 0 function update(dt) stats.frames = stats.frames + 1 x = x + dt end", rules)
            .independent());
    EXPECT_FALSE(
        checked("stats, x = {frames = 0}, 0 function update(dt) stats.frames = stats.frames + 1 x = stats.frames end",
                rules)
            .independent());
}

TEST(Verdict, AnEventMayLandAFrameLateButTimeLostInAHitchIsAFault) {
    const std::string timed = "t, x = 0, 0 function update(dt) dt = math.min(dt, 0.11) t = t + dt if t > 0.23 and t < "
                              "1.17 then x = x + dt end end";
    EXPECT_TRUE(checked(timed).independent());
    EXPECT_EQ(checked(timed, {}, {60}, {{500ms, 400ms}}).variables.at(1).fault, Fault::clamped);
}

TEST(Verdict, ACameraMayLagThroughAHitch) {
    EXPECT_TRUE(
        checked("x, eye = 0, 0 function update(dt) x = x + dt eye = eye + (x - eye) * (1 - math.exp(-6 * dt)) end", {},
                {10, 30, 144}, {{500ms, 250ms}})
            .independent());
}

TEST(Verdict, AnyTimedPressIsCorrect) {
    EXPECT_TRUE(rc::check([] {
        const int from = *rc::gen::inRange(10, 900);
        const int length = *rc::gen::inRange(150, 1000);
        RC_ASSERT(
            checked(
                fmt::format(
                    "t, x = 0, 0 function update(dt) t = t + dt if t > {}e-3 and t < {}e-3 then x = x + 9 * dt end end",
                    from, from + length),
                {}, {10, 144})
                .independent());
    }));
}

} // namespace framelab::code
