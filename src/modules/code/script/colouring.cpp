#include "modules/code/script/colouring.hpp"

#include "engine/core/text.hpp"

#include <algorithm>
#include <cctype>

namespace framelab::code {
namespace {

bool is_in_word(unsigned char c) {
    return std::isalnum(c) != 0 || c == '_' || c >= 128;
}

Token first_token(std::string_view rest) {
    constexpr std::string_view keywords = " and break do else elseif end false for function goto if in local nil not "
                                          "or repeat return then true until while ";
    if (rest.starts_with("--")) {
        return {std::string(rest), Token::Kind::comment};
    }
    const bool is_number = std::isdigit(static_cast<unsigned char>(rest[0])) != 0;
    const std::string word(rest.begin(), std::find_if(rest.begin(), rest.end(), [&](char c) {
                               return !is_in_word(c) && !(is_number && c == '.');
                           }));
    if (word.empty()) {
        return {rest[0] == '\t' ? "    " : std::string(1, rest[0]), Token::Kind::plain};
    }
    const bool is_constant =
        word.size() > 1 && std::none_of(word.begin(), word.end(), [](char c) { return c >= 'a' && c <= 'z'; });
    const bool is_keyword = keywords.find(' ' + word + ' ') != std::string_view::npos;
    return {word, is_number     ? Token::Kind::number
                  : is_keyword  ? Token::Kind::keyword
                  : is_constant ? Token::Kind::constant
                                : Token::Kind::plain};
}

} // namespace

std::vector<CodeLine> colour_code(const std::string& text, const std::string& other) {
    const std::vector<std::string> others = split(other, '\n');
    auto unmatched = others.begin();
    std::vector<CodeLine> lines;
    for (const std::string& line : split(text, '\n')) {
        const auto match = trim(line).empty() ? others.end() : std::find(unmatched, others.end(), line);
        unmatched = match == others.end() ? unmatched : match + 1;
        lines.push_back({.differs = !other.empty() && !trim(line).empty() && match == others.end()});
        for (std::size_t at = 0; at < line.size();
             at += line[at] == '\t' ? 1 : lines.back().tokens.back().text.size()) {
            lines.back().tokens.push_back(first_token(std::string_view(line).substr(at)));
        }
    }
    return lines;
}

} // namespace framelab::code
