#include "modules/code/editor/text_editor.hpp"

#include "engine/core/error.hpp"
#include "engine/core/limits.hpp"
#include "engine/core/text.hpp"
#include "modules/code/script/colouring.hpp"

#include <algorithm>

namespace framelab::code {
namespace {

constexpr std::string_view indent_unit = "  ";
constexpr std::size_t most_undo_steps = 500;

bool is_word_byte(unsigned char c) {
    return std::isalnum(c) != 0 || c == '_' || c >= 128;
}

std::string_view indentation_of(std::string_view line) {
    return line.substr(0, line.find_first_not_of(" \t"));
}

bool opens_a_block(std::string_view line) {
    int depth = 0;
    for (const CodeLine& coloured : colour_code(std::string(line))) {
        for (const auto& [word, kind] : coloured.tokens) {
            const bool opens = word == "function" || word == "then" || word == "do" || word == "else" ||
                               word == "repeat" || word == "{";
            const bool closes = word == "end" || word == "until" || word == "else" || word == "elseif" || word == "}";
            depth = std::max(depth - (closes ? 1 : 0), 0) + (opens ? 1 : 0);
        }
    }
    return depth > 0;
}

} // namespace

std::size_t TextEditor::line_start(std::size_t offset) const {
    return std::string_view(text()).substr(0, offset).rfind('\n') + 1;
}

std::size_t TextEditor::line_end(std::size_t offset) const {
    return std::min(text().find('\n', offset), text().size());
}

glm::ivec2 TextEditor::place_of(std::size_t offset) const {
    const std::string_view before = std::string_view(text()).substr(0, offset);
    return {columns_in(before.substr(line_start(offset))), std::count(before.begin(), before.end(), '\n')};
}

std::size_t TextEditor::offset_at(glm::ivec2 place) const {
    std::size_t at = 0;
    for (int line = 0; line < place.y; ++line) {
        at = std::min(line_end(at) + 1, text().size());
    }
    for (const std::size_t end = line_end(at); at < end && place.x > 0 && place.y >= 0;) {
        const std::size_t next = next_character(text(), at);
        place.x -= columns_in(std::string_view(text()).substr(at, next - at));
        at = next;
    }
    return at;
}

void TextEditor::move_caret(std::size_t offset, bool selects) {
    now_.caret = std::min(offset, text().size());
    now_.anchor = selects ? now_.anchor : now_.caret;
    last_edit_ = Edit::single;
    column_.reset();
}

void TextEditor::select_word(std::size_t offset) {
    move_caret(offset, false);
    while (now_.anchor > 0 && is_word_byte(text()[now_.anchor - 1])) {
        --now_.anchor;
    }
    while (now_.caret < text().size() && is_word_byte(text()[now_.caret])) {
        ++now_.caret;
    }
}

void TextEditor::replace(std::size_t from, std::size_t to, std::string_view words, Edit kind) {
    if (text().size() - (to - from) + words.size() > limits::max_code_bytes) {
        fail("That would take the code over its limit of {} bytes", limits::max_code_bytes);
    }
    if (from == to && words.empty()) {
        return;
    }
    if (kind == Edit::single || (kind != last_edit_ && !(kind == Edit::spaces && last_edit_ == Edit::word))) {
        undo_.push_front(now_);
        undo_.resize(std::min(undo_.size(), most_undo_steps));
    }
    redo_.clear();
    now_.text.replace(from, to - from, words);
    move_caret(from + words.size(), false);
    last_edit_ = kind;
}

void TextEditor::type(std::string_view letters) {
    replace(selection_start(), selection_end(), letters, trim(letters).empty() ? Edit::spaces : Edit::word);
    // A word that closes a block moves left, unless the user has placed it already.
    const std::size_t start = line_start(caret());
    const std::string line = text().substr(start, caret() - start);
    const std::string_view indentation = indentation_of(line);
    if (const std::string word = line.substr(indentation.size());
        (word == "end" || word == "else" || word == "until" || word == "}") && start > 0 &&
        indentation.ends_with(indent_unit) && indentation == indentation_after(start - 1)) {
        replace(start, caret(), line.substr(0, indentation.size() - indent_unit.size()) + word, Edit::word);
    }
}

void TextEditor::insert(std::string_view words) {
    replace(selection_start(), selection_end(), words, Edit::single);
}

void TextEditor::replace_text(std::string text) {
    const glm::ivec2 place = place_of(caret());
    undo_.push_front(std::exchange(now_, {std::move(text)}));
    undo_.resize(std::min(undo_.size(), most_undo_steps));
    move_caret(offset_at(place), false);
}

std::string TextEditor::indentation_after(std::size_t offset) const {
    const std::string_view line = std::string_view(text()).substr(line_start(offset), offset - line_start(offset));
    return std::string(indentation_of(line)).append(opens_a_block(line) ? indent_unit : "");
}

void TextEditor::shift_lines(bool right) {
    const bool had_selection = now_.anchor != now_.caret;
    const std::size_t from = line_start(selection_start());
    const std::size_t to = line_end(had_selection ? selection_end() - 1 : caret());
    std::vector<std::string> lines = split(std::string_view(text()).substr(from, to - from), '\n');
    for (std::string& line : lines) {
        const std::size_t removed =
            line.starts_with('\t') ? 1 : std::min(indentation_of(line).size(), indent_unit.size());
        line = right ? std::string(indent_unit).append(line) : line.substr(removed);
    }
    replace(from, to, join(lines, "\n"), Edit::single);
    now_.anchor = had_selection ? from : now_.caret;
}

void TextEditor::step_through_history(std::deque<State>& from, std::deque<State>& to) {
    if (!from.empty()) {
        to.push_front(std::exchange(now_, std::move(from.front())));
        from.pop_front();
        last_edit_ = Edit::single;
    }
}

std::size_t TextEditor::step_from_caret(bool forward, bool by_word) const {
    const auto step = [&](std::size_t at) {
        return forward ? next_character(text(), at) : previous_character(text(), at);
    };
    const auto faces_word = [&](std::size_t at) {
        return step(at) != at && is_word_byte(text()[std::min(at, step(at))]);
    };
    std::size_t at = caret();
    while (by_word && step(at) != at && !faces_word(at)) {
        at = step(at);
    }
    while (by_word && faces_word(at)) {
        at = step(at);
    }
    return by_word ? at : step(at);
}

std::optional<std::size_t> TextEditor::destination(const Event& key) const {
    const bool leaves_selection = now_.anchor != now_.caret && !key.shift && !key.ctrl;
    const std::size_t start = line_start(caret());
    const std::size_t first_word = start + indentation_of(std::string_view(text()).substr(start)).size();
    const glm::ivec2 place(column_.value_or(place_of(caret()).x), place_of(caret()).y);
    switch (key.key) {
    case Key::left:
        return leaves_selection ? selection_start() : step_from_caret(false, key.ctrl || key.alt);
    case Key::right:
        return leaves_selection ? selection_end() : step_from_caret(true, key.ctrl || key.alt);
    case Key::up:
        return offset_at(place - glm::ivec2(0, 1));
    case Key::down:
        return offset_at(place + glm::ivec2(0, 1));
    case Key::home:
        return key.ctrl ? 0 : caret() == first_word ? start : first_word;
    case Key::end:
        return key.ctrl ? text().size() : line_end(caret());
    default:
        return std::nullopt;
    }
}

bool TextEditor::press(const Event& key) {
    const bool has_selection = now_.anchor != now_.caret;
    const Key letter = key.ctrl ? key.letter() : Key::none;
    if (const std::optional<std::size_t> offset = destination(key)) {
        const int column = column_.value_or(place_of(caret()).x);
        move_caret(*offset, key.shift);
        column_ = key.key == Key::up || key.key == Key::down ? std::optional(column) : std::nullopt;
    } else if ((key.key == Key::backspace || key.key == Key::erase) && has_selection) {
        insert("");
    } else if (key.key == Key::backspace || key.key == Key::erase) {
        const std::size_t other = step_from_caret(key.key == Key::erase, key.ctrl);
        replace(std::min(other, caret()), std::max(other, caret()), "", Edit::erasing);
    } else if (key.key == Key::enter) {
        insert('\n' + indentation_after(selection_start()));
    } else if (key.key == Key::tab && (has_selection || key.shift)) {
        shift_lines(!key.shift);
    } else if (key.key == Key::tab) {
        type(indent_unit);
    } else if (letter == Key{'a'}) {
        move_caret(0, false);
        move_caret(text().size(), true);
    } else if (letter == Key{'z'} && !key.shift) {
        step_through_history(undo_, redo_);
    } else if (letter == Key{'z'} || letter == Key{'y'}) {
        step_through_history(redo_, undo_);
    } else {
        return false;
    }
    return true;
}

} // namespace framelab::code
