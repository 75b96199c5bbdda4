#include "engine/core/text.hpp"
#include "modules/code/editor/text_editor.hpp"
#include "support.hpp"

namespace framelab::code {
namespace {

void type_keys(TextEditor& editor, std::string_view text) {
    for (const char letter : text) {
        if (letter == '\n') {
            editor.press({.key = Key::enter});
        } else {
            editor.type({&letter, 1});
        }
    }
}

const Event undo_key{.key = Key{'z'}, .ctrl = true};
const Event redo_key{.key = Key{'z'}, .ctrl = true, .shift = true};

} // namespace

TEST(TextEditor, IndentsBlocksAsTheyAreTyped) {
    TextEditor editor;
    type_keys(editor, "function update(dt) -- end\nif x then\nx = 1\nelse\nif y then y = 2 end\nend\nend\n");
    EXPECT_EQ(editor.text(),
              "function update(dt) -- end\n  if x then\n    x = 1\n  else\n    if y then y = 2 end\n  end\nend\n");
}

TEST(TextEditor, TabShiftsTheSelectedLines) {
    TextEditor editor("a\n\tb\nc");
    editor.move_caret(5, true);
    editor.press({.key = Key::tab, .shift = true});
    EXPECT_EQ(editor.text(), "a\nb\nc");
    editor.press({.key = Key::tab});
    EXPECT_EQ(editor.text(), "  a\n  b\nc");
}

TEST(TextEditor, UndoesAndRedoesAWordAtATime) {
    TextEditor editor;
    type_keys(editor, "local speed = 300");
    for (const char* text : {"local speed = ", "local speed ", "local "}) {
        editor.press(undo_key);
        EXPECT_EQ(editor.text(), text);
    }
    editor.press(redo_key);
    EXPECT_EQ(editor.text(), "local speed ");
}

TEST(TextEditor, RefusesTextPastTheLimitAndKeepsWhatItHas) {
    TextEditor editor("x");
    EXPECT_THAT(refusal([&] { editor.insert(std::string(65'536, ' ')); }), HasSubstr("limit"));
    EXPECT_EQ(editor.text(), "x");
}

TEST(TextEditor, AnyKeysKeepCharactersWholeAndCanAllBeUndone) {
    EXPECT_TRUE(rc::check([] {
        const std::string start = "é = 1\n\t-- Δt\n";
        TextEditor editor(start);
        for (int i = 0; i < 60; ++i) {
            const int choice = *rc::gen::resize(100, rc::gen::inRange(0, 13));
            if (choice < 10) {
                editor.press({.key = static_cast<Key>(static_cast<int>(Key::tab) + choice + (choice >= 2 ? 1 : 0)),
                              .ctrl = *rc::gen::arbitrary<bool>(),
                              .shift = *rc::gen::arbitrary<bool>()});
            } else {
                editor.type(std::array{"ж", " ", "end"}.at(choice - 10));
            }
            RC_ASSERT(Json::parse(to_text(editor.text().substr(0, editor.caret()))) ==
                      editor.text().substr(0, editor.caret()));
            RC_ASSERT(editor.offset_at(editor.place_of(editor.caret())) == editor.caret());
        }
        for (int i = 0; i < 60; ++i) {
            editor.press(undo_key);
        }
        RC_ASSERT(editor.text() == start);
    }));
}

} // namespace framelab::code
