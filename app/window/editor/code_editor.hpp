#pragma once

#include "window/actions.hpp"
#include "window/gui/gui.hpp"

namespace framelab {

/// Makes the code that a picture shows editable where it stands.
class CodeEditor {
public:
    /// `place` is where the picture lies in the window.
    void draw(Workspace& workspace, Actions& actions, Rect place);

private:
    /// What has been typed, which may not run yet.
    struct Draft {
        std::string text;

        int cursor = 0;
    };

    /// True when the text has been changed.
    [[nodiscard]] static bool draw_text(Draft& draft, const CodePane& pane, int faulty_line);

    std::map<std::string, Draft> drafts_;
    std::string last_edited_;
};

} // namespace framelab
