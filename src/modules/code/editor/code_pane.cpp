#include "modules/code/editor/code_pane.hpp"

#include "engine/core/text.hpp"
#include "modules/code/script/colouring.hpp"

#include <algorithm>
#include <array>

namespace framelab::code {
namespace {

constexpr float gutter_width = 30;
constexpr float error_pitch = 15;
/// The longest lesson has this many lines, and should fit.
constexpr float usual_lines = 11;

Colour colour_of(Token::Kind kind) {
    return std::array{palette::text, palette::series(4), palette::notice, palette::third, palette::muted}.at(
        static_cast<std::size_t>(kind));
}

void draw_tokens(Canvas& canvas, const CodeGrid& grid, const CodeLine& line, int row, int first_column) {
    const float drop = (grid.cell_size.y - line_height(Font::code)) / 2;
    int column = -first_column;
    for (const Token& token : line.tokens) {
        for (std::size_t at = 0, end = 0; at < token.text.size(); at = end) {
            end = next_character(token.text, at);
            const std::string_view character = std::string_view(token.text).substr(at, end - at);
            if (column >= grid.cells.x) {
                canvas.text(grid.corner_of({grid.cells.x, row}) + Point(0, drop), "…",
                            {.font = Font::code, .colour = palette::muted});
                return;
            }
            if (column >= 0 && !trim(character).empty()) {
                canvas.text(grid.corner_of({column, row}) + Point(0, drop), character,
                            {.font = Font::code, .colour = colour_of(token.kind)});
            }
            column += columns_in(character);
        }
    }
}

void draw_selection(Canvas& canvas, const CodeGrid& grid, const CodeEditing& editing, int line) {
    const auto x_of = [&](int column) {
        return grid.corner_of({std::clamp(column - editing.scroll.x, 0, grid.cells.x), 0}).x;
    };
    const float top = grid.corner_of({0, line - editing.scroll.y}).y;
    if (line >= editing.selection_start.y && line <= editing.selection_end.y) {
        const float left = x_of(line == editing.selection_start.y ? editing.selection_start.x : 0);
        const float right =
            x_of(line == editing.selection_end.y ? editing.selection_end.x : editing.scroll.x + grid.cells.x);
        canvas.rect({left, top, right - left, grid.cell_size.y}, palette::correct.faded(0.35F));
    }
    if (editing.caret && editing.caret->y == line) {
        canvas.rect({x_of(editing.caret->x) - 1, top, 1.5F, grid.cell_size.y}, palette::text);
    }
}

} // namespace

CodeGrid::CodeGrid(Canvas& canvas, const CodePane& pane)
    : origin(pane.place.at(0, 0) + Point(gutter_width, 0)),
      cell_size(std::max(canvas.text_width("0", Font::code), 1.0F),
                std::clamp(pane.place.height / usual_lines, 14.5F, 19.0F)) {
    if (const std::optional<CodeError>& fault = pane.code.error) {
        error = canvas.wrapped(fault->line > 0 ? fmt::format("Line {}: {}", fault->line, fault->cause)
                                               : "The code " + fault->cause,
                               Font::small, pane.place.width - 16);
        error.resize(std::min<std::size_t>(error.size(), 3));
    }
    const Point room(pane.place.width - gutter_width - cell_size.x,
                     pane.place.height - error_pitch * static_cast<float>(error.size()));
    cells = glm::max(glm::ivec2(room / cell_size + 0.01F), 1);
}

void draw_code(Canvas& canvas, const CodePane& pane, const std::optional<CodeEditing>& editing) {
    const CodeGrid grid(canvas, pane);
    const std::vector<CodeLine> lines = colour_code(pane.code.text, pane.other);
    const glm::ivec2 scroll = editing ? editing->scroll : glm::ivec2(0);
    // The line after the last line break shows only with the caret on it.
    const int last = static_cast<int>(lines.size()) - 1;
    const int count =
        last + (!lines.back().tokens.empty() || (editing && editing->caret && editing->caret->y == last) ? 1 : 0);
    for (int row = 0; row < grid.cells.y && scroll.y + row < count; ++row) {
        const int line = scroll.y + row;
        const Box strip{pane.place.x, grid.corner_of({0, row}).y, pane.place.width, grid.cell_size.y};
        if (!editing && row + 1 == grid.cells.y && count > grid.cells.y) {
            canvas.text(grid.corner_of({0, row}), fmt::format("and {} more lines", count - line),
                        {.font = Font::code, .colour = palette::muted});
            break;
        }
        const bool is_faulty = pane.code.error && pane.code.error->line == line + 1;
        if (const Colour mark = is_faulty ? palette::notice : pane.colour; is_faulty || lines[line].differs) {
            canvas.rect(strip, mark.faded(is_faulty ? 0.3F : 0.16F));
            canvas.rect({strip.x, strip.y, 3, strip.height}, mark);
        }
        canvas.text({grid.origin.x - 7, strip.y + (strip.height - line_height(Font::small)) / 2},
                    std::to_string(line + 1),
                    {.font = Font::small, .colour = palette::muted.faded(0.75F), .align = Align::right});
        if (editing) {
            draw_selection(canvas, grid, *editing, line);
        }
        draw_tokens(canvas, grid, lines[line], row, scroll.x);
    }
    if (editing && count > grid.cells.y) {
        const float line_share = grid.cell_size.y * static_cast<float>(grid.cells.y) / static_cast<float>(count);
        canvas.rect({pane.place.right() - 4, pane.place.y + line_share * static_cast<float>(scroll.y), 3,
                     line_share * static_cast<float>(std::min(grid.cells.y, count - scroll.y))},
                    palette::muted);
    }
    const float height = error_pitch * static_cast<float>(grid.error.size());
    canvas.rect({pane.place.x, pane.place.bottom() - height, pane.place.width, height}, palette::notice);
    for (Point pen(pane.place.x + 8, pane.place.bottom() - height); const std::string& text : grid.error) {
        canvas.text(pen, text, {.font = Font::small, .colour = palette::backdrop, .max_width = pane.place.width - 12});
        pen.y += error_pitch;
    }
}

} // namespace framelab::code
