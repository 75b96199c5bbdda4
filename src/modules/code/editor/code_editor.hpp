#pragma once

#include "engine/ui/page.hpp"
#include "modules/code/editor/code_pane.hpp"
#include "modules/code/editor/text_editor.hpp"

namespace framelab::code {

/// Makes the code that a picture shows editable where it stands. The text itself is the model's.
class CodeEditor final : public Page {
public:
    explicit CodeEditor(PageContext& window) : window_(window) {}

    /// Takes Ctrl+S, and the other keys while the caret is in a pane.
    bool take(const Event& event) override;
    [[nodiscard]] Assignments keys() const override { return {{"Ctrl+S", "Save your code"}}; }
    void poll() override;
    void add_controls(Slot slot, Settings& settings) override;
    /// Takes the mouse, and draws the caret onto the picture.
    void draw_over_picture(Rect place) override;

private:
    struct Buffer {
        TextEditor editor;
        glm::ivec2 scroll{};
        bool follows_caret = false;
    };

    /// Each lesson's pane has its own undo. Its text is brought up to date first.
    [[nodiscard]] Buffer& buffer_of(std::size_t pane);
    bool press(TextEditor& editor, const Event& key) const;
    void take_pointer(std::size_t pane, const CodeGrid& grid, Point pointer);
    void leave();
    /// Saves to the pane's file. If it has none, or another program has changed it, the user is asked for a name.
    void save(std::size_t pane);

    PageContext& window_;
    std::map<std::string, Buffer> buffers_;
    std::map<std::size_t, const Buffer*> buffers_shown_; ///< by pane
    std::size_t pane_ = 0;                               ///< that the caret is in, or was in last
    bool has_caret_ = false;
};

} // namespace framelab::code
