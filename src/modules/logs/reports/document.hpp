#pragma once

#include "engine/platform/descriptor.hpp"

#include <optional>
#include <string>
#include <vector>

namespace framelab::logs {

/// A part of a report. A report is written once, and shown in a terminal, as a web page or in the window.
struct Part {
    enum class Kind { verdict, heading, finding, text, aside, table, cures, chart };
    /// A frame of one of the report's logs, which the window can play.
    struct Moment {
        std::size_t log = 0;
        std::size_t frame = 0;
    };

    Kind kind = Kind::text;
    std::string text{};
    std::string advice{};                         ///< of a finding
    std::vector<std::vector<std::string>> rows{}; ///< of a table, or of the cures: the headings first
    std::optional<Moment> moment{};

    /// The first and the last column hold words, and those between them numbers.
    [[nodiscard]] bool holds_numbers(std::size_t column) const { return column > 0 && column + 1 < rows[0].size(); }
};

using Document = std::vector<Part>;

[[nodiscard]] Document in_sequence(std::initializer_list<Document> documents);
[[nodiscard]] std::string as_text(const Document& document);
/// One page that needs no other file. The charts are PNGs, for wide screens and for narrow ones.
[[nodiscard]] std::string as_html(const Document& document, Bytes chart, Bytes narrow_chart);

} // namespace framelab::logs
