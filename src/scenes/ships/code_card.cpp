#include "scenes/ships/code_card.hpp"

#include <fmt/format.h>

namespace framelab::ships {

void draw_code(Canvas& canvas, const CodePane& pane) {
    const Box place = pane.place;
    const std::vector<CodeLine> lines =
        colour_code(pane.text.substr(0, pane.text.find_last_not_of('\n') + 1), pane.other);
    const float pitch = std::clamp(place.height / static_cast<float>(lines.size()), 14.5F, 19.0F);
    const auto room = static_cast<std::size_t>(place.height / pitch + 0.01F);
    for (std::size_t i = 0; i < std::min(lines.size(), room); ++i) {
        Point pen(place.x + 10, place.y + pitch * static_cast<float>(i) + (pitch - line_height(Font::code)) / 2);
        if (i + 1 == room && lines.size() > room) {
            canvas.text(pen, fmt::format("and {} more lines", lines.size() - i),
                        {.font = Font::code, .colour = palette::muted});
            return;
        }
        if (const Box row{place.x, place.y + pitch * static_cast<float>(i), place.width, pitch}; lines[i].differs) {
            canvas.rect(row, pane.colour.faded(0.16F));
            canvas.rect({row.x, row.y, 3, row.height}, pane.colour);
        }
        for (const Token& token : lines[i].tokens) {
            if (pen.x + canvas.text_width(token.text, Font::code) > place.right() - 8) {
                canvas.text(pen, "…", {.font = Font::code, .colour = palette::muted});
                break;
            }
            pen.x += canvas.text(pen, token.text, {.font = Font::code, .colour = colour_of(token.kind)});
        }
    }
}

} // namespace framelab::ships
