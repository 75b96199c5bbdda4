#include "modules/code/script/foreign_code.hpp"

#include "engine/core/text.hpp"
#include "modules/code/script/colouring.hpp"

#include <algorithm>

namespace framelab::code {
namespace {

std::vector<std::string> lines_without_comments(const Code& code) {
    std::vector<std::string> lines;
    for (const CodeLine& line : colour_code(code.text)) {
        lines.emplace_back();
        for (const Token& token : line.tokens) {
            lines.back() += token.kind == Token::Kind::comment ? "" : token.text;
        }
    }
    return lines;
}

bool has(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}

bool is_another_language(const Code& code, const std::vector<std::string>& lines) {
    const auto extensions = split(".gd .cs .js .ts .py .c .cc .cpp .h .hpp .java .rs .gml", ' ');
    const auto openings = split(
        "def ,func ,fn ,var ,let ,const ,void ,float ,int ,public ,private ,class ,extends ,using ,import ,#include,//",
        ',');
    const auto is_foreign = [&](std::string_view line) {
        line = trim(line);
        return std::any_of(openings.begin(), openings.end(),
                           [&](const std::string& word) { return line.starts_with(word); }) ||
               (has(line, "function") && (has(line, ") {") || has(line, "){")));
    };
    return std::count(extensions.begin(), extensions.end(), lower(Path(code.name).extension().string())) > 0 ||
           std::any_of(lines.begin(), lines.end(), is_foreign);
}

} // namespace

std::string advice_on_syntax(const Code& code, int line) {
    const std::vector<std::string> lines = lines_without_comments(code);
    if (is_another_language(code, lines)) {
        return "this does not look like Lua; rewrite the lines that move things in Lua, inside `function update(dt) "
               "... end`";
    }
    const std::string_view faulty = line >= 1 && line <= std::ssize(lines) ? lines[line - 1] : std::string_view();
    for (const std::string_view operation : {"+", "-", "*", "/", "%", ".."}) {
        if (has(faulty, std::string(operation) + '=')) {
            return fmt::format("Lua has no `{0}=`; write `x = x {0} y`", operation);
        }
    }
    return has(faulty, "!=") ? "Lua has no `!=`; write `~=`" : "";
}

bool is_for_defold(const Code& code) {
    std::string text = join(lines_without_comments(code), "");
    std::erase_if(text, [](char c) { return c == ' ' || c == '\t'; });
    return has(text, "functionupdate(self");
}

std::string advice_on_library(std::string_view cause) {
    for (const std::string_view name : {"string", "coroutine", "os", "io", "require", "pcall"}) {
        if (has(cause, fmt::format("(global '{}')", name))) {
            return fmt::format("the sandbox has no `{}`; leave those lines out", name);
        }
    }
    return {};
}

std::string advice_on_engine(const Code& code, std::string_view cause) {
    if (is_for_defold(code)) {
        return "this is for Defold, whose update takes `self`; write `function update(dt)`, and keep the state in "
               "plain variables";
    }
    return has(cause, "(global 'love')") || has(join(lines_without_comments(code), "\n"), "function love.")
               ? "this uses LÖVE, which is not here; copy the lines that move things into `function update(dt)`, and "
                 "give fixed values for keys and the like. To try the whole game, use `framelab game`"
               : "";
}

} // namespace framelab::code
