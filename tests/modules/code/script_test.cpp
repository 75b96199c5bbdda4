#include "modules/code/script/colouring.hpp"
#include "modules/code/script/sandbox.hpp"
#include "modules/code/script/verdict.hpp"
#include "support.hpp"

namespace framelab::code {
namespace {

Verdict verdict_of(const std::string& text) {
    Progress progress;
    return check_code({"mine.lua", text}, {{.rate = {10}}, {.rate = {240}}}, {}, progress);
}

std::string refusal_of_update(const std::string& body) {
    return refusal([&] { return verdict_of("x = 0\nfunction update(dt)\n" + body + "\nend"); });
}

} // namespace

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
          "table.sort(setmetatable({}, {__len = function() return 1 << 30 end, __index = type, __newindex = type}))",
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

TEST(Sandbox, PairsAndNextHaveOneOrder) {
    Sandbox sandbox({"t", R"(local old, new = {}, {}
        local t = {[new] = 8, b = 5, [true] = 6, [2] = 3, a = 4, [old] = 7, [1.5] = 2, [-1] = 1, gone = 9}
        x, y = 0, 0
        for _, value in pairs(t) do x = 10 * x + value t.gone = nil end
        for key, value in next, t do y = 10 * y + value t[key] = nil end
        function update() end)"});
    EXPECT_EQ(sandbox.number("x"), 12345678);
    EXPECT_EQ(sandbox.number("y"), 12345678);
}

TEST(Sandbox, SaysWhatToDoWithCodeThatItIsNotFor) {
    for (const auto& [code, advice] :
         Assignments{{"x = 0\nfunction update(dt) x += dt end", "mine.lua:2: Lua has no `+=`"},
                     {"function love.update(dt) end", "LÖVE"},
                     {"function update(self, dt) self.x = dt end", "Defold"},
                     {"void Update() {\n  x += 5;\n}", "does not look like Lua"},
                     {"def update(dt):\n  x += 5", "does not look like Lua"}}) {
        EXPECT_THAT(refusal([&, text = code] { return verdict_of(text); }), HasSubstr(advice));
    }
    EXPECT_THAT(refusal_of_update("x = glove.x"), testing::Not(HasSubstr("LÖVE")));
    EXPECT_THAT(refusal_of_update("x = nil + 1 -- love.update, x += 1"), testing::Not(HasSubstr("LÖVE")));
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
            const Verdict verdict = verdict_of("x = 0 function update(dt) " + body + "end");
            RC_ASSERT(verdict.variables.empty() != verdict.obstacle.empty());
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

} // namespace framelab::code
