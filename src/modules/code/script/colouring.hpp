// Syntax highlighting for Lua.
#pragma once

#include <string>
#include <vector>

namespace framelab::code {

struct Token {
    enum class Kind { plain, keyword, number, constant, comment };

    std::string text;
    Kind kind;
};

struct CodeLine {
    std::vector<Token> tokens{};
    bool differs = false;
};

/// Lua as coloured lines. A line differs if `other` is given, and does not have it in the same order.
[[nodiscard]] std::vector<CodeLine> colour_code(const std::string& text, const std::string& other = {});

} // namespace framelab::code
