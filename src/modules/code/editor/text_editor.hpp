#pragma once

#include "engine/ui/host.hpp"

#include <deque>

namespace framelab::code {

/// Lua source with a caret, a selection and its own undo. It draws nothing. Offsets are bytes of UTF-8.
class TextEditor {
public:
    explicit TextEditor(std::string text = {}) : now_{std::move(text)} {}

    [[nodiscard]] const std::string& text() const { return now_.text; }
    [[nodiscard]] std::size_t caret() const { return now_.caret; }
    [[nodiscard]] std::size_t selection_start() const { return std::min(now_.anchor, now_.caret); }
    [[nodiscard]] std::size_t selection_end() const { return std::max(now_.anchor, now_.caret); }
    [[nodiscard]] std::string selection() const {
        return text().substr(selection_start(), selection_end() - selection_start());
    }

    /// An offset as a column and a line, and the offset that is nearest to those.
    [[nodiscard]] glm::ivec2 place_of(std::size_t offset) const;
    [[nodiscard]] std::size_t offset_at(glm::ivec2 place) const;

    /// With `selects`, the selection's other end stays.
    void move_caret(std::size_t offset, bool selects);
    void select_word(std::size_t offset);

    // These refuse to go past the limit of code.

    /// Types as from the keyboard: a word and the spaces after it are one step to undo.
    void type(std::string_view letters);
    /// Inserts text in place of the selection, as one step.
    void insert(std::string_view words);
    /// Takes text that came from elsewhere, as one step.
    void replace_text(std::string text);
    /// False for a key that it has no use for. The clipboard's keys are the caller's.
    bool press(const Event& key);

private:
    struct State {
        std::string text;
        std::size_t anchor = 0;
        std::size_t caret = 0;
    };
    /// Edits of one kind that follow each other are one step.
    enum class Edit { single, word, spaces, erasing };

    void replace(std::size_t from, std::size_t to, std::string_view words, Edit kind);
    void step_through_history(std::deque<State>& from, std::deque<State>& to);
    /// Where the caret goes for a key, if it is one that moves it.
    [[nodiscard]] std::optional<std::size_t> destination(const Event& key) const;
    [[nodiscard]] std::size_t step_from_caret(bool forward, bool by_word) const;
    [[nodiscard]] std::size_t line_start(std::size_t offset) const;
    [[nodiscard]] std::size_t line_end(std::size_t offset) const;
    /// What a line that follows the one at `offset` should begin with.
    [[nodiscard]] std::string indentation_after(std::size_t offset) const;
    void shift_lines(bool right);

    State now_;
    std::deque<State> undo_;
    std::deque<State> redo_;
    Edit last_edit_ = Edit::single;
    std::optional<int> column_; ///< that Up and Down keep to, across shorter lines
};

} // namespace framelab::code
