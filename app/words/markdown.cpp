#include "words/markdown.hpp"

#include "core/error.hpp"
#include "core/text.hpp"

#include <md4c-html.h>

#include <algorithm>
#include <functional>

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

struct BlockCollector {
    std::string_view unread; ///< from the last text whose line was counted
    std::size_t line = 1;
    std::vector<MarkdownBlock> blocks{};
    int depth = 0;
    int open_images = 0;
    bool is_collecting = false;

    void enter(MD_BLOCKTYPE type, const void* detail) {
        const bool is_outermost = ++depth == 2;
        is_collecting = type == MD_BLOCK_CODE || (is_outermost && (type == MD_BLOCK_H || type == MD_BLOCK_P));
        if (is_collecting && type == MD_BLOCK_H) {
            blocks.push_back({MarkdownBlock::Kind::heading, static_cast<const MD_BLOCK_H_DETAIL*>(detail)->level});
        } else if (is_collecting) {
            blocks.push_back({type == MD_BLOCK_P ? MarkdownBlock::Kind::paragraph : MarkdownBlock::Kind::code});
        }
    }

    void leave() {
        --depth;
        is_collecting = false;
    }

    void add(MD_TEXTTYPE type, std::string_view text) {
        if (!is_collecting || open_images > 0 || type == MD_TEXT_HTML) {
            return;
        }
        MarkdownBlock& block = blocks.back();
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
    BlockCollector collector{document};
    const std::string_view body = without_front_matter(document);
    if (md_parse(body.data(), static_cast<MD_SIZE>(body.size()), &parser, &collector) != 0) {
        fail("cannot be read as Markdown");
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
