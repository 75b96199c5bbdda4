#include "modules/code/ships/exercise_card.hpp"

#include <deque>

namespace framelab::code::ships {

Box cure_button(Box card) {
    return {card.x + 12, card.bottom() - 40, 140, 30};
}

Box hint_button(Box card) {
    return {card.x + 160, card.bottom() - 40, 140, 30};
}

std::vector<std::string> shown_hints(const Showing& showing, const Options& options) {
    std::vector<std::string> shown(std::min(options.hints_shown, showing.hints.size()));
    for (std::size_t i = 0; i < shown.size(); ++i) {
        shown[i] = "Hint: " + showing.hints[i];
    }
    return shown;
}

std::string hint_button_text(const Showing& showing, const Options& options) {
    const std::size_t all = showing.hints.size();
    return options.hints_shown >= all ? ""
           : all == 1                 ? "Show the hint"
                                      : fmt::format("Show hint {} of {}", options.hints_shown + 1, all);
}

void draw_exercise_card(Canvas& canvas, Box card, const Showing& showing, const Options& options) {
    const std::string goal = showing.lesson != nullptr
                                 ? fmt::format("{} of the exact answer", showing.lesson->tolerance)
                                 : fmt::format("{:g}% of the grey target", options.tolerance);
    std::deque<std::pair<std::string, Colour>> paragraphs{
        {fmt::format("Exercise: click in the code, and change it until {} is within {} in every lane.",
                     showing.variable(), goal),
         palette::text}};
    for (const std::string& hint : shown_hints(showing, options)) {
        paragraphs.emplace_back(hint, palette::correct);
    }
    paragraphs.emplace_back(showing.mark.why, palette::notice);
    TextStyle style{.max_width = card.width - 24};
    const auto fits = [&] {
        float height = 0;
        for (const auto& [text, colour] : paragraphs) {
            height += 4 + (line_height(style.font) + 2) *
                              static_cast<float>(canvas.wrapped(text, style.font, style.max_width).size());
        }
        return height <= card.height - 48;
    };
    // The newest hint and what is wrong matter most. The panel has all the hints.
    while (paragraphs.size() > 2 && !fits()) {
        paragraphs.pop_front();
    }
    paragraphs.resize(fits() ? paragraphs.size() : 1);

    canvas.rect(card, palette::card, 8);
    for (Point place = card.at(0, 0) + Point(12, 8); const auto& [text, colour] : paragraphs) {
        style.colour = colour;
        place.y += 4 + canvas.paragraph(place, text, style);
    }
    for (const auto& [button, text] : {std::pair<Box, std::string>(cure_button(card), "Show the cure"),
                                       {hint_button(card), hint_button_text(showing, options)}}) {
        if (!text.empty()) {
            canvas.rect(button, palette::line, 6);
            canvas.text(button.at(0.5, 0.5) - Point(0, line_height(Font::body) / 2), text, {.align = Align::centre});
        }
    }
}

} // namespace framelab::code::ships
