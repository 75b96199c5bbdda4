#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace framelab {

/// A part of a Markdown document, as plain text.
struct MarkdownBlock {
    enum class Kind { heading, paragraph, code };

    Kind kind;
    unsigned level = 0; ///< of a heading
    std::string text{};
    std::string language{}; ///< of a code block, if it names one
    std::string label{};    ///< what follows the language
    std::size_t line = 0;   ///< where its text starts, counted from 1; 0 if it has none
};

/// The document's headings, paragraphs and code blocks, in order. Of a list or a quotation, only the code blocks count.
[[nodiscard]] std::vector<MarkdownBlock> markdown_blocks(std::string_view document);
/// Markdown that shows as `text`, on one line.
[[nodiscard]] std::string escaped_for_markdown(std::string_view text);
[[nodiscard]] std::string fenced_code(std::string_view code);

} // namespace framelab
