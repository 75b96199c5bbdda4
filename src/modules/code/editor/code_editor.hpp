#pragma once

#include "modules/code/editor/text_editor.hpp"
#include "window/actions.hpp"

namespace framelab {

/// Makes the code that a picture shows editable where it stands. The text itself is the workspace's.
class CodeEditor {
public:
    explicit CodeEditor(Actions& actions) : actions_(actions) {}

    /// Takes the keys while the caret is in a pane. False for an event that it leaves to others.
    bool take(const Event& event);
    /// Takes the mouse, and draws the caret onto the picture, which lies at `place` in the window.
    void draw(Rect place);
    /// The pane that the caret is in, or was in last.
    [[nodiscard]] std::size_t last_pane() const { return pane_; }

private:
    struct Page {
        TextEditor editor;
        glm::ivec2 scroll{};
        bool follows_caret = false;
    };

    /// Each lesson's pane has its own undo. Its text is brought up to date first.
    [[nodiscard]] Page& page_of(std::size_t pane);
    bool press(TextEditor& editor, const Event& key) const;
    void take_pointer(std::size_t pane, const CodeGrid& grid, Point pointer);
    void leave();

    Actions& actions_;
    std::map<std::string, Page> pages_;
    std::map<std::size_t, const Page*> pages_shown_; ///< by pane
    std::size_t pane_ = 0;
    bool has_caret_ = false;
};

} // namespace framelab
