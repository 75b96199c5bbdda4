#pragma once

#include "engine/platform/descriptor.hpp"

#include <string>
#include <vector>

namespace framelab::logs {

/// A part of a report. A report is written once, and shown in a terminal, as a web page or in the window.
struct Part {
    enum class Kind { verdict, heading, finding, text, aside, table, cures, chart };

    Kind kind = Kind::text;
    std::string text{};
    std::string advice{};                         ///< of a finding
    std::vector<std::vector<std::string>> rows{}; ///< of a table, or of the cures: the headings first
    std::size_t log = 0;                          ///< which of the report's logs a finding is in
    std::size_t frame = 0;                        ///< of a finding, where the window can play it

    /// The first and the last column hold words, and those between them numbers.
    [[nodiscard]] bool holds_numbers(std::size_t column) const { return column > 0 && column + 1 < rows[0].size(); }
};

using Document = std::vector<Part>;

[[nodiscard]] Document in_sequence(std::initializer_list<Document> documents);
[[nodiscard]] std::string as_text(const Document& document);
/// One page that needs no other file. The charts are PNGs, for wide screens and for narrow ones.
[[nodiscard]] std::string as_html(const Document& document, Bytes chart, Bytes narrow_chart);

} // namespace framelab::logs
