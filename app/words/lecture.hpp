#pragma once

#include "words/run_words.hpp"

// A lecture is a Markdown file. docs/teaching.md describes it.

namespace framelab {

struct Stop {
    std::string title;
    std::string text{};
    std::string chapter{};
    std::string place{}; ///< of its words, as in "talk.md:8"
    std::string words{};
    RunWords shown{};
};

struct Lecture {
    Path file; ///< empty for the built-in tour
    std::vector<Stop> stops;
};

/// By its name.
[[nodiscard]] bool is_lecture(const Path& file);
/// Checks every stop's words, and that the files which they name exist. It writes nothing, whatever the text says.
[[nodiscard]] Lecture parse_lecture(std::string_view text, const Path& file);
[[nodiscard]] Lecture read_lecture(const Path& file);
[[nodiscard]] Lecture built_in_tour();
/// Adds a stop to the end of a file, which need not exist. If the result would be no lecture, the file stays as it is.
Lecture append_stop(const Path& file, std::string_view title, std::string_view text, std::string_view words);

} // namespace framelab
