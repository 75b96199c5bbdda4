#include "script/colouring.hpp"
#include "script/explanation.hpp"
#include "script/sandbox.hpp"
#include "support.hpp"

namespace framelab {
namespace {

Verdict verdict_of(const std::string& text) {
    Progress progress;
    return check_code({"mine.lua", text}, {{.rate = {10}}, {.rate = {240}}}, 2s, 1, progress);
}

std::string refusal_of_update(const std::string& body) {
    return refusal([&] { return verdict_of("x = 0\nfunction update(dt)\n" + body + "\nend"); });
}

} // namespace

TEST(Verdict, AJumpIsOffByHalfAStepOfGravity) {
    const Verdict verdict = verdict_of("y, v = 0, 600 function update(dt) v = v - 1200 * dt y = y + v * dt end");
    EXPECT_TRUE(verdict.variables.at(0).independent);
    EXPECT_NEAR(verdict.variables.at(1).runs[0].back().value, -1200 - 600 * 0.1 * 2, 1e-6);
    EXPECT_EQ(explain(verdict, verdict.variables[1]).symptom, "y peaks at 120 at 10 fps and 149 at 240.");
}

TEST(Verdict, NamesTheLessonWithTheCure) {
    for (const auto& [lesson, body] : std::vector<std::pair<std::string, std::string>>{
             {"cruise", "a = a + 5"},
             {"damping", "a = a * 0.9"},
             {"follow", "a = a + (9 - a) * 5 * dt"},
             {"spring", "v = v - 900 * a * dt a = a + v * dt"},
             {"cooldown", "v = v - dt if v <= 0 then v = 0.13 a = a + 1 end"}}) {
        const Verdict verdict = verdict_of("a = 1 local v = 0 function update(dt) " + body + " end");
        EXPECT_THAT(explain(verdict, verdict.variables.at(0)).kind, HasSubstr(lesson));
    }
}

TEST(Verdict, WatchesTablesThatHoldThemselvesAndSeedsChance) {
    const Verdict verdict =
        verdict_of("ship = {x = math.random(), far = math.huge, guns = {3}} ship.me = ship function update() end");
    EXPECT_THAT(verdict.variables, testing::ElementsAre(testing::Field(&Verdict::Variable::name, "ship.far"),
                                                        testing::Field(&Verdict::Variable::name, "ship.guns.1"),
                                                        testing::Field(&Verdict::Variable::name, "ship.x")));
    EXPECT_TRUE(verdict.independent());
}

TEST(Sandbox, HasNoWayOut) {
    for (const std::string name : {"io", "os", "load", "require", "debug", "string", "pcall", "xpcall", "coroutine",
                                   "dofile", "collectgarbage", "getmetatable", "_G", "('').find"}) {
        EXPECT_THAT(refusal_of_update("local _ = " + name + ".anything"), HasSubstr("mine.lua:3")) << name;
    }
    EXPECT_THAT(refusal([] { return verdict_of("\x1bLua"); }), HasSubstr("binary"));
    EXPECT_THAT(refusal_of_update("setmetatable({}, {__gc = function() while true do end end})"), HasSubstr("__gc"));
}

TEST(Sandbox, NothingOutlastsItsLimits) {
    for (const char* body :
         {"while true do end", "table.insert(setmetatable({}, {__len = function() return 1 << 60 end}), 1, 1)",
          "local c <close> = setmetatable({}, {__close = function() while true do end end}) while true do end"}) {
        EXPECT_THAT(refusal_of_update(body), HasSubstr("mine.lua:3: it runs past"));
    }
    EXPECT_THAT(refusal_of_update("local s = 'x' while true do s = s .. s end"), HasSubstr("memory"));
}

TEST(Sandbox, ItsOwnTableFunctionsWork) {
    Sandbox sandbox({"t",
                     "local t = {3, 9, 1} table.insert(t, 2) table.insert(t, 1, 4) table.remove(t, 3) table.sort(t) "
                     "x = tonumber(table.concat(t)) function update() end"});
    EXPECT_EQ(sandbox.number("x"), 1234);
}

TEST(Sandbox, AnyTokensGiveAVerdictOrAnError) {
    const std::vector<std::string> pieces{"x = x + dt ",   "x = {x} ",
                                          "x = nil ",      "update = x ",
                                          "_ENV = x ",     "setmetatable(_ENV, {__index = update}) ",
                                          "error(x) ",     "table.sort(x) ",
                                          "y = 0/0 ",      "end ",
                                          "function f() ", "x = 1 ",
                                          "x = x .. x ",   "x = table.unpack(x) ",
                                          "math = nil ",   "f() "};
    EXPECT_TRUE(rc::check([&] {
        std::string body;
        for (const std::string& piece : *rc::gen::container<std::vector<std::string>>(3, rc::gen::elementOf(pieces))) {
            body += piece;
        }
        try {
            RC_ASSERT(!verdict_of("x = 0 function update(dt) " + body + "end").variables.empty());
        } catch (const CodeError& error) {
            RC_ASSERT(std::string_view(error.what()).starts_with("mine.lua"));
        }
    }));
}

TEST(Colouring, MarksLinesThatDifferOrHaveMoved) {
    const std::vector<CodeLine> lines = colour_code("local G = 9 -- g\nb\na", "local G = 9 -- g\na\nb");
    EXPECT_EQ(std::tuple(lines.at(0).differs, lines.at(1).differs, lines.at(2).differs),
              std::tuple(false, false, true));
    EXPECT_EQ(lines[0].tokens.at(0).kind, Token::Kind::keyword);
    EXPECT_EQ(lines[0].tokens.back().text, "-- g");
}

} // namespace framelab
