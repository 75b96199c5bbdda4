#include "engine/cli/markdown.hpp"

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"

#include <md4c-html.h>

#include <algorithm>
#include <array>
#include <functional>
#include <optional>

namespace framelab {
namespace {

/// Only md4c's HTML writer knows what "&eacute;" stands for, and it leaves four characters escaped.
std::string character_of(std::string_view entity) {
    std::string html;
    md_html(
        entity.data(), static_cast<MD_SIZE>(entity.size()),
        [](const char* part, MD_SIZE size, void* to) { static_cast<std::string*>(to)->append(part, size); }, &html, 0,
        0);
    const std::string inner = html.substr(3, html.rfind("</p>") - 3);
    return inner == "&lt;" ? "<" : inner == "&gt;" ? ">" : inner == "&amp;" ? "&" : inner == "&quot;" ? "\"" : inner;
}

/// Site generators and note-taking programs put settings between two lines of dashes, which would read as a heading.
std::string_view without_front_matter(std::string_view document) {
    const std::size_t end = document.starts_with("---\n") ? document.find("\n---\n", 3) : std::string_view::npos;
    return end == std::string_view::npos || document.substr(0, end).find("\n## ") != std::string_view::npos
               ? document
               : document.substr(end + 4);
}

/// In a formula such as 16~17 or 2*x*dt, these are no markup. While md4c reads, a control character stands for each.
constexpr std::array<std::pair<char, char>, 2> stand_ins{{{'~', '\1'}, {'*', '\2'}}};

std::string with_formulas_masked(std::string_view document) {
    std::string masked(document);
    // A digit, a bracket, or a byte of a Latin or Greek letter.
    const auto is_operand = [&](std::size_t at, char bracket) {
        const auto byte = static_cast<unsigned char>(document[at]);
        const auto lead = static_cast<unsigned char>(document[previous_character(document, at + 1)]);
        return std::isalnum(byte) != 0 || document[at] == bracket || lead == 0xce || lead == 0xcf;
    };
    bool is_emphasised = false; // as a word that began with a star is
    for (std::size_t at = 1; at + 2 < document.size(); ++at) {
        const char before = document[at - 1];
        if (document[at] == '~' && before != '~' && document[at + 1] != '~' && before != '\\') {
            masked[at] = stand_ins[0].second;
        } else if (document[at] == '*') {
            const std::size_t stars = document[at + 1] == '*' ? 2 : 1;
            if (!is_emphasised && is_operand(at - 1, ')') && is_operand(at + stars, '(')) {
                masked.replace(at, stars, stars, stand_ins[1].second);
            } else {
                is_emphasised = true;
            }
            at += stars - 1;
        } else if (document[at] == ' ' || document[at] == '\n') {
            is_emphasised = false;
        }
    }
    return masked;
}

/// Makes headings of the lines that their writer took for headings. In CommonMark, a line of HTML swallows all up to
/// the next blank line, so one is added after a picture. It is a lone CR, which leaves the count of lines as it was.
std::string with_headings_mended(std::string_view document) {
    std::string mended;
    std::string before;
    bool is_in_paragraph = false;
    for (std::string line : split(document, '\n')) {
        const std::size_t hashes = std::min(line.find_first_not_of('#'), line.size());
        if (constexpr std::string_view no_break_space = "\u00a0"; hashes > 0 && line.find(no_break_space) == hashes) {
            line.replace(hashes, no_break_space.size(), " ");
        }
        const bool follows_picture =
            before.starts_with('<') && before.find("<img") != std::string::npos && before.ends_with('>');
        const bool follows_end_tag = before.starts_with("</") && before.ends_with('>');
        const bool needs_gap = hashes > 0 ? follows_picture || follows_end_tag
                                          : follows_picture && before.starts_with("<img") && !is_in_paragraph &&
                                                !trim(line).starts_with('<');
        mended += fmt::format("{}{}\n", needs_gap ? "\r" : "", line);
        is_in_paragraph = !before.empty() && !before.starts_with('#') && !before.starts_with("```") &&
                          (is_in_paragraph || !follows_picture);
        before = lower(trim(line));
    }
    return mended;
}

/// What to show for text that has the shape of an HTML tag, if it is one. "dt<limit and x>0" has none.
std::optional<std::string> shown_for_tag(std::string_view tag) {
    static const std::vector<std::string> elements =
        split("a abbr audio b bdi big br button center cite code del details dfn div em figcaption figure font hr i "
              "iframe img input "
              "ins kbd label li mark ol p picture q s samp small source span strike summary time ul video "
              "strong sub sup tt u var wbr",
              ' ');
    const std::size_t start = tag.starts_with("</") ? 2 : 1;
    const std::size_t end = std::min(tag.find_first_of(" \t/>", start), tag.size());
    const std::string name = lower(tag.substr(start, end - start));
    // In "a<b and c>d", the word after the name has no value, and is no attribute that can do without one.
    const std::string first = split(trim(tag.substr(end, tag.find_last_not_of("/>") + 1 - end)), ' ').front();
    const bool has_bare_words = !first.empty() && first.find('=') == std::string::npos && first != "hidden" &&
                                first != "controls" && first != "open";
    if (name.starts_with("!--") || (std::ranges::count(elements, name) > 0 && !has_bare_words)) {
        return name == "br" ? " " : "";
    }
    return std::nullopt;
}

struct BlockCollector {
    std::string_view unread; ///< from the last text whose line was counted
    std::size_t line = 1;
    std::vector<MarkdownBlock> blocks{};
    int depth = 0;
    int open_images = 0;
    bool is_collecting = false;
    bool is_in_tag = false; ///< which comes in several parts if it has several lines

    void enter(MD_BLOCKTYPE type, const void* detail) {
        const bool is_outermost = ++depth == 2;
        is_collecting = type == MD_BLOCK_CODE || (is_outermost && (type == MD_BLOCK_H || type == MD_BLOCK_P));
        if (is_collecting && type == MD_BLOCK_H) {
            blocks.push_back({MarkdownBlock::Kind::heading, static_cast<const MD_BLOCK_H_DETAIL*>(detail)->level});
        } else if (type == MD_BLOCK_CODE) {
            const auto* code = static_cast<const MD_BLOCK_CODE_DETAIL*>(detail);
            const std::string_view info(code->info.text, code->info.size);
            blocks.push_back({.kind = MarkdownBlock::Kind::code,
                              .language = {code->lang.text, code->lang.text + code->lang.size},
                              .label = std::string(trim(info.substr(code->lang.size)))});
        } else if (is_collecting) {
            blocks.push_back({MarkdownBlock::Kind::paragraph});
        }
    }

    void leave() {
        --depth;
        is_collecting = false;
    }

    void add(MD_TEXTTYPE type, std::string_view text) {
        if (!is_collecting || open_images > 0) {
            return;
        }
        MarkdownBlock& block = blocks.back();
        if (type == MD_TEXT_HTML) {
            const std::optional<std::string> shown = is_in_tag               ? ""
                                                     : text.starts_with('<') ? shown_for_tag(text)
                                                                             : std::nullopt;
            is_in_tag = shown && !text.ends_with('>');
            block.text += shown.value_or(text == "\n" ? " " : std::string(text));
            return;
        }
        // md4c gives no lines, but most of its text points into the document.
        if (block.line == 0 && std::less_equal()(unread.data(), text.data()) &&
            std::less()(text.data(), unread.data() + unread.size())) {
            block.line = line += std::count(unread.data(), text.data(), '\n');
            unread.remove_prefix(text.data() - unread.data());
        }
        block.text += type == MD_TEXT_BR || type == MD_TEXT_SOFTBR ? " "
                      : type == MD_TEXT_ENTITY                     ? character_of(text)
                                                                   : std::string(text);
    }
};

} // namespace

std::vector<MarkdownBlock> markdown_blocks(std::string_view document) {
    MD_PARSER parser{};
    parser.flags = MD_FLAG_TABLES | MD_FLAG_STRIKETHROUGH;
    parser.enter_block = [](MD_BLOCKTYPE type, void* detail, void* collector) {
        static_cast<BlockCollector*>(collector)->enter(type, detail);
        return 0;
    };
    parser.leave_block = [](MD_BLOCKTYPE, void*, void* collector) {
        static_cast<BlockCollector*>(collector)->leave();
        return 0;
    };
    parser.enter_span = [](MD_SPANTYPE type, void*, void* collector) {
        static_cast<BlockCollector*>(collector)->open_images += type == MD_SPAN_IMG ? 1 : 0;
        return 0;
    };
    parser.leave_span = [](MD_SPANTYPE type, void*, void* collector) {
        static_cast<BlockCollector*>(collector)->open_images -= type == MD_SPAN_IMG ? 1 : 0;
        return 0;
    };
    parser.text = [](MD_TEXTTYPE type, const char* text, MD_SIZE size, void* collector) {
        static_cast<BlockCollector*>(collector)->add(type, {text, size});
        return 0;
    };
    const std::string prepared = with_headings_mended(with_formulas_masked(document));
    BlockCollector collector{prepared};
    const std::string_view body = without_front_matter(prepared);
    if (md_parse(body.data(), static_cast<MD_SIZE>(body.size()), &parser, &collector) != 0) {
        fail("cannot be read as Markdown");
    }
    for (MarkdownBlock& block : collector.blocks) {
        for (const auto& [character, stand_in] : stand_ins) {
            std::ranges::replace(block.text, stand_in, character);
        }
    }
    return collector.blocks;
}

std::string escaped_for_markdown(std::string_view text) {
    text = trim(text);
    std::string markdown;
    for (std::size_t at = 0; at < text.size(); ++at) {
        // Some characters matter only where they would begin a list or a rule.
        const bool may_begin_block = at == text.find_first_not_of("0123456789");
        if (std::string_view(may_begin_block ? "\\`*_[]<>#&|~-+.)" : "\\`*_[]<#&|~").find(text[at]) !=
            std::string_view::npos) {
            markdown += '\\';
        }
        markdown += text[at] == '\n' ? ' ' : text[at];
    }
    return markdown;
}

std::string fenced_code(std::string_view code) {
    std::string fence = "```";
    while (code.find(fence) != std::string_view::npos) {
        fence += '`';
    }
    return fmt::format("{0}\n{1}\n{0}\n", fence, code);
}

} // namespace framelab
