#include "engine/cli/lecture.hpp"

#include "engine/cli/lesson_source.hpp"
#include "engine/core/error.hpp"
#include "engine/core/limits.hpp"
#include "engine/core/packing.hpp"
#include "engine/core/text.hpp"
#include "engine/platform/file_roles.hpp"
#include "engine/platform/output_file.hpp"
#include "engine/platform/text_file.hpp"

#include <utf8.h>

namespace framelab {
namespace {

/// A file without such a first line is of version 1.
constexpr std::string_view version_comment = "<!-- framelab lecture ";
constexpr int lecture_version = 1;

void check_version(std::string_view document) {
    if (document.starts_with(version_comment)) {
        const std::string_view rest = document.substr(version_comment.size());
        if (parse_number(rest.substr(0, rest.find(' '))) > lecture_version) {
            fail("is in a newer format, and this framelab reads up to version {}; update it", lecture_version);
        }
    }
}

RunWords parse_stop_words(const Catalog& catalog, const std::string& text, const Path& folder) {
    Words words = shell_words(text);
    for (const char* optional : {"$", "framelab", "show"}) {
        if (!words.empty() && words.front() == optional) {
            words.erase(words.begin());
        }
    }
    for (const std::string& word : words) {
        if (std::ranges::any_of(std::array{"–", "—", "“", "„", "‘"},
                                [&](const char* mark) { return word.starts_with(mark); })) {
            fail("'{}' has a typographic dash or quote; retype it as -- or as a plain quote", word);
        }
    }
    if (!words.empty() && !words.front().starts_with('-')) {
        with_context("a stop's code block says what to show", [&] { return &catalog.scene(words.front()); });
    }
    const RunSyntax syntax{
        .catalog = catalog,
        .usage = {.name = "a stop", .flags_hint = "it holds only a scene's settings, --preset and --from"},
        .takes_state = false,
        .takes_comparison = true,
        .folder = folder};
    RunWords shown = parse_run_words(syntax, words);
    for (const std::string& file : shown.runs.front().settings.files()) {
        if (std::error_code missing; !std::filesystem::is_regular_file(file, missing)) {
            fail("there is no file {}", file);
        }
        note_input(file);
    }
    return shown;
}

void check_length(const std::string& text, std::string_view part, int most) {
    if (columns_in(text) > most) {
        fail("the {} is over the limit of {} characters", part, most);
    }
}

/// Whether a code block in this language may be a command line.
bool is_for_a_shell(const std::string& language) {
    static const std::vector<std::string> names = split(
        " framelab text txt plain plaintext sh bash zsh ksh fish shell shellscript shell-session sh-session console "
        "terminal powershell pwsh ps1 cmd bat batch",
        ' ');
    std::string name = lower(language);
    std::erase_if(name, [](char c) { return c == '{' || c == '.' || c == '}'; }); // Pandoc writes {.sh}.
    return std::ranges::count(names, name) > 0;
}

/// The flags that a stop's labelled blocks stand for, each on a line of its own. The first block of a label counts.
std::string flags_of_blocks(const Scene& scene, const std::vector<MarkdownBlock>& blocks) {
    std::string flags;
    for (const Setting& row : *scene.table) {
        const auto has_label = [&](const MarkdownBlock& block) { return lower(block.label) == row.block_label; };
        if (const auto block = std::ranges::find_if(blocks, has_label); block != blocks.end()) {
            flags += '\n' + shell_quoted(fmt::format("--{}={}", row.name, block->text.empty() ? "\n" : block->text));
        }
    }
    return flags;
}

/// With their titles, captions and words, which are not parsed yet.
std::vector<Stop> stops_in(std::string_view document, const std::string& name) {
    std::vector<Stop> stops;
    std::string chapter;
    bool is_in_stop = false;
    bool has_shell_block = false;
    for (const MarkdownBlock& block : markdown_blocks(document)) {
        const std::string place = block.line > 0 ? fmt::format("{}:{}", name, block.line) : name;
        const std::string text(trim(block.text));
        if (block.level == 1) {
            chapter = text;
            is_in_stop = false;
        } else if (block.level == 2) {
            with_context(place, [&] { check_length(text, "title", limits::max_title_characters); });
            stops.push_back({.title = text, .chapter = chapter, .place = place});
            is_in_stop = true;
            has_shell_block = false;
        } else if (is_in_stop && block.kind == MarkdownBlock::Kind::paragraph && stops.back().text.empty()) {
            with_context(place, [&] { check_length(text, "caption", limits::max_caption_characters); });
            stops.back().text = text;
        } else if (is_in_stop && lower(block.language) == "lua" && !block.label.empty()) {
            stops.back().blocks.push_back(block);
        } else if (is_in_stop && block.kind == MarkdownBlock::Kind::code && !text.empty() && !has_shell_block &&
                   (stops.back().words.empty() || is_for_a_shell(block.language))) {
            has_shell_block = is_for_a_shell(block.language);
            stops.back().words = text;
            stops.back().place = place;
        }
    }
    return stops;
}

std::string markdown_of_stop(std::string_view title, std::string_view text, std::string_view words) {
    return fmt::format("## {}\n{}{}\n{}", escaped_for_markdown(title), escaped_for_markdown(text),
                       trim(text).empty() ? "" : "\n", fenced_code(words));
}

std::string saved_text(const Path& file) {
    return with_context(file.string(), [&] { return read_text(file, limits::max_lecture_bytes); });
}

} // namespace

std::vector<std::string> Stop::files() const {
    std::vector<std::string> all = shown.arguments.values("from");
    for (const SavedRun& run : shown.runs) {
        std::ranges::copy(run.settings.files(), std::back_inserter(all));
        for (const CodeSettings::Pane& pane : run.scene->panes()) {
            std::ranges::copy(shown.arguments.values(pane.file), std::back_inserter(all));
        }
    }
    return all;
}

bool is_lecture(const Path& file) {
    return extension_of(file) == ".md" || extension_of(file) == ".markdown";
}

Lecture parse_lecture(const Catalog& catalog, std::string_view text, const Path& file, FaultyStops faulty) {
    const std::string name = file.empty() ? "the lecture" : file.string();
    if (text.size() > limits::max_lecture_bytes) {
        fail("{}: is over the limit of {} bytes", name, limits::max_lecture_bytes);
    }
    if (!utf8::is_valid(text.begin(), text.end())) {
        fail("{}: is not UTF-8; save it with that encoding", name);
    }
    with_context(name, [&] { check_version(without_byte_order_mark(text)); });
    Lecture lecture{file, stops_in(as_plain_text(text), name), std::string(text)};
    if (lecture.stops.empty()) {
        fail("{}: has no stops; each begins with a second-level heading, such as \"## Tearing\"", name);
    }
    if (lecture.stops.size() > limits::max_stops) {
        fail("{}: has {} stops, and the limit is {}", name, lecture.stops.size(), limits::max_stops);
    }
    for (Stop& stop : lecture.stops) {
        if (stop.words.empty()) {
            fail("{}: the stop \"{}\" has no code block that says what to show; a heading that is no stop takes # or "
                 "###",
                 stop.place, stop.title);
        }
        try {
            with_context(stop.place, [&] {
                RunWords shown = parse_stop_words(catalog, stop.words, file.parent_path());
                const std::string flags = flags_of_blocks(*shown.runs.front().scene, stop.blocks);
                stop.shown = flags.empty() ? std::move(shown)
                                           : parse_stop_words(catalog, stop.words += flags, file.parent_path());
            });
        } catch (const Error& error) {
            stop.fault = faulty == FaultyStops::kept ? error.what() : throw;
        }
    }
    return lecture;
}

Lecture read_lecture(const Catalog& catalog, const Path& file, FaultyStops faulty) {
    return parse_lecture(catalog, saved_text(file), file, faulty);
}

Lecture built_in_tour(const Catalog& catalog) {
    if (catalog.module_hint().empty()) {
        return parse_lecture(catalog, lesson_source("tour.md"), {});
    }
    // A shorter tour is a text of its own, so that its stops keep their numbers in a link or in another build.
    std::string text;
    for (const Stop& stop : stops_in(lesson_source("tour.md"), "the tour")) {
        if (catalog.has(shell_words(stop.words).front())) {
            const std::string flags = flags_of_blocks(catalog.scene(shell_words(stop.words).front()), stop.blocks);
            text += fmt::format("\n# {}\n{}", escaped_for_markdown(stop.chapter),
                                markdown_of_stop(stop.title, stop.text, stop.words + flags));
        }
    }
    return parse_lecture(catalog, text, {});
}

std::string word_of_lecture(const Lecture& lecture) {
    return lecture.text == lesson_source("tour.md") ? "tour"
                                                    : fmt::format("{}.{}", lecture_version, packed(lecture.text));
}

Lecture lecture_in_word(const Catalog& catalog, std::string_view word) {
    if (word == "tour") {
        return parse_lecture(catalog, lesson_source("tour.md"), {}, FaultyStops::kept);
    }
    if (!word.starts_with("1.")) {
        fail("is damaged, or from a newer framelab");
    }
    return parse_lecture(catalog, unpacked(word.substr(2), limits::max_lecture_bytes), {}, FaultyStops::kept);
}

Lecture append_stop(const Catalog& catalog, const Path& file, std::string_view title, std::string_view text,
                    std::string_view words) {
    std::string document =
        exists(file) ? saved_text(file) : fmt::format("{}{} -->\n", version_comment, lecture_version);
    const std::size_t stops_before = stops_in(as_plain_text(document), file.string()).size();
    const std::string added = (document.ends_with('\n') ? "\n" : "\n\n") + markdown_of_stop(title, text, words);
    document += join(split(added, '\n'), document.find("\r\n") != std::string::npos ? "\r\n" : "\n");
    if (stops_in(as_plain_text(document), file.string()).size() != stops_before + 1) {
        fail("{}: ends inside a code block or a comment, so no stop can be added", file.string());
    }
    Lecture lecture = parse_lecture(catalog, document, file);
    OutputFile output(file);
    output.write(document);
    output.commit();
    return lecture;
}

} // namespace framelab
