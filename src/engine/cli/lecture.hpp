#pragma once

#include "engine/cli/markdown.hpp"
#include "engine/cli/run_words.hpp"

// A lecture is a Markdown file. docs/teaching.md describes it.

namespace framelab {

struct Stop {
    std::string title;
    std::string text{};
    std::string chapter{};
    std::string place{};                 ///< of its words, as in "talk.md:8"
    std::string words{};                 ///< with a flag for each of its labelled blocks
    std::vector<MarkdownBlock> blocks{}; ///< its blocks of Lua that have a label
    RunWords shown{};
    std::string fault{}; ///< why it cannot be shown; `shown` is then empty

    /// All that its words name.
    [[nodiscard]] std::vector<std::string> files() const;
};

struct Lecture {
    Path file; ///< empty for the built-in tour, and for a lecture from a link
    std::vector<Stop> stops;
    std::string text;
};

/// A lecture that was sound when it was stored or linked to may have lost a file since. Its other stops still work.
enum class FaultyStops { refused, kept };

/// Whether a file is a lecture, by its name.
[[nodiscard]] bool is_lecture(const Path& file);
/// Checks every stop's words, and that the files which they name exist. It writes nothing, whatever the text says.
[[nodiscard]] Lecture parse_lecture(const Catalog& catalog, std::string_view text, const Path& file,
                                    FaultyStops faulty = FaultyStops::refused);
[[nodiscard]] Lecture read_lecture(const Catalog& catalog, const Path& file, FaultyStops faulty = FaultyStops::refused);
[[nodiscard]] Lecture built_in_tour(const Catalog& catalog);
/// A lecture's text as one word, for a link, and back again. Errors give the cause alone.
[[nodiscard]] std::string word_of_lecture(const Lecture& lecture);
[[nodiscard]] Lecture lecture_in_word(const Catalog& catalog, std::string_view word);
/// Adds a stop to the end of a file, which need not exist. If the result would be no lecture, the file stays as it is.
Lecture append_stop(const Catalog& catalog, const Path& file, std::string_view title, std::string_view text,
                    std::string_view words);

} // namespace framelab
