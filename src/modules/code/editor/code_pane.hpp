#pragma once

#include "engine/run/code.hpp"
#include "engine/view/view.hpp"

namespace framelab::code {

/// Code that a picture shows. The window's editor draws it by the same routine, so that no line moves.
struct CodePane {
    Box place{};
    ShownCode code{};
    std::string other{}; ///< the version that its lines are marked against
    Colour colour{};
};

/// The view of a scene that shows code.
class CodeView : public View {
public:
    /// The panes on a canvas with these bounds: one for each of Simulation::code.
    [[nodiscard]] virtual std::vector<CodePane> code_panes(const Run& run, Box bounds) const = 0;
};

/// Where a pane's characters lie. Cells are counted from the top left one in view, by column and row.
struct CodeGrid {
    CodeGrid(Canvas& canvas, const CodePane& pane);

    [[nodiscard]] Point corner_of(glm::ivec2 cell) const { return origin + Point(cell) * cell_size; }
    /// The cell before which a click puts the caret.
    [[nodiscard]] glm::ivec2 cell_near(Point place) const {
        return glm::floor((place - origin) / cell_size + Point(0.5F, 0));
    }

    Point origin{};
    Point cell_size{};
    glm::ivec2 cells{};               ///< that fit above the error
    std::vector<std::string> error{}; ///< in lines, under the code
};

/// What the editor adds. Places are a column and a line of the text.
struct CodeEditing {
    glm::ivec2 scroll{};
    std::optional<glm::ivec2> caret{};
    glm::ivec2 selection_start{};
    glm::ivec2 selection_end{};
};

/// Draws the code with its line numbers and any error. Without `editing`, the last row counts the lines that do not
/// fit.
void draw_code(Canvas& canvas, const CodePane& pane, const std::optional<CodeEditing>& editing = {});

} // namespace framelab::code
