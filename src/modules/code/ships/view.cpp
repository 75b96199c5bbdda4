#include "engine/view/view.hpp"

#include "engine/cli/lesson_source.hpp"
#include "engine/core/text.hpp"
#include "modules/code/editor/code_pane.hpp"
#include "modules/code/script/explanation.hpp"
#include "modules/code/ships/exercise_card.hpp"
#include "modules/code/ships/lanes.hpp"
#include "modules/code/ships/verdict_view.hpp"

namespace framelab::code::ships {
namespace {

constexpr float card_title_height = 24;

/// The code stands beside the lanes, or in a tall picture, above them.
struct Page {
    explicit Page(Box bounds) {
        const Box all{12, 40, bounds.width - 24, bounds.height - 40 - footer_height};
        const bool beside = 5 * bounds.width > 4 * bounds.height;
        code = beside ? Box{all.x, all.y, bounds.width < 600 ? 322.0F : 356.0F, all.height}
                      : Box{all.x, all.y, all.width, 390};
        lanes = beside ? Box{code.right() + 8, all.y, all.width - code.width - 8, all.height}
                       : Box{all.x, code.bottom() + 8, all.width, all.height - code.height - 8};
    }

    Box code;
    Box lanes;
};

std::string headline(const Showing& showing) {
    if (std::any_of(showing.versions.begin(), showing.versions.end(),
                    [](const ShownCode& code) { return code.error.has_value(); })) {
        return "The code has an error, so the results are from the last version that ran";
    }
    if (showing.is_exercise && showing.is_solved) {
        return fmt::format("Solved: {} follows the {} in every lane", showing.variable(),
                           showing.lesson != nullptr ? "exact answer" : "target");
    }
    if (showing.is_exercise) {
        std::vector<std::string> wrong;
        for (const Lane& lane : showing.lanes) {
            if (!lane.mark.is_right) {
                wrong.push_back(name_of(lane.plan));
            }
        }
        return "Not solved yet: wrong at " + join(wrong, ", ");
    }
    if (showing.is_mended) {
        return "Mended: your code follows the exact answer in every lane";
    }
    return showing.verdict ? headline_of(*showing.verdict) : std::string(showing.lesson->headline);
}

/// Each version's card. That of a hidden cure is as large, so that nothing moves when it appears.
Box card_of(Box bounds, const Showing& showing, std::size_t version) {
    const Box area = Page(bounds).code;
    const float pitch = (area.height + 6) / static_cast<float>(showing.versions.size());
    return {area.x, area.y + pitch * static_cast<float>(version), area.width, pitch - 6};
}

/// Shorter lessons can have larger code. It goes by the lesson's own code, and not by what is typed.
float height_for_code(const Showing& showing) {
    constexpr float longest = 460;
    if (showing.lesson == nullptr) {
        // A lecturer's solution cannot be scrolled, and its length is no hint while it is hidden.
        const auto lines = showing.versions_shown() == 2 ? std::ranges::count(showing.versions[1].text, '\n') : 0;
        return showing.is_exercise ? std::clamp(170 + 29 * static_cast<float>(lines), longest, 2 * longest) : 400;
    }
    const auto lines = std::ranges::count(lesson_source(fmt::format("{}_correct.lua", showing.lesson->name)), '\n');
    return std::min(170 + 29 * static_cast<float>(lines + (showing.is_exercise ? 2 : 0)), longest);
}

/// In the title of the cure's card, where it can be reached with no panel.
Box hide_button(Box card) {
    return {card.x + 130, card.y + 4, 92, 18};
}

std::vector<CodePane> panes_of(const Showing& showing, Box bounds) {
    const std::vector<ShownCode>& versions = showing.versions;
    const bool marks_difference = showing.versions_shown() == 2 && !showing.is_mended;
    std::vector<CodePane> panes;
    for (std::size_t i = 0; i < showing.versions_shown(); ++i) {
        const Box card = card_of(bounds, showing, i);
        panes.push_back({.place = {card.x, card.y + card_title_height, card.width, card.height - 5 - card_title_height},
                         .code = versions[i],
                         .other = marks_difference ? versions[1 - i].text : "",
                         .colour = colour_of(showing, i)});
    }
    return panes;
}

void show_next_hint(const Showing& showing, Settings& settings) {
    settings.assign(
        {{"show-hints", std::to_string(std::min(settings.as<Options>().hints_shown + 1, showing.hints.size()))}});
}

class ShipsView final : public CodeView {
public:
    explicit ShipsView(Renderer& renderer) : renderer_(renderer) {}

    [[nodiscard]] Point least_canvas(const Run& run) const override {
        const Size size = run.settings().as<PictureOptions>().size;
        const float lanes =
            20 + 40 * static_cast<float>(std::max<std::size_t>(simulation_of<Ships>(run).showing().lanes.size(), 6));
        if (5 * size.width <= 4 * size.height) {
            return {380, 480 + lanes};
        }
        // A squarish picture has height to spare, so its lanes can be narrow and the code larger.
        return 5 * size.width < 7 * size.height
                   ? Point(500, std::max(460.0F, 1.45F * lanes + 80))
                   : Point(800, std::max(height_for_code(simulation_of<Ships>(run).showing()), lanes + 80));
    }

    void draw(const Run& run, const gl::Target& picture, Occasion occasion) override {
        const auto& ships = simulation_of<Ships>(run);
        Canvas canvas = canvas_for(run, renderer_, picture);
        canvas.clear(palette::backdrop);
        const Box area = run.settings().as<PictureOptions>().overlay && !occasion.bare ? Page(canvas.bounds()).lanes
                                                                                       : canvas.bounds().inset(12, 12);
        if (const std::optional<Verdict>& verdict = ships.showing().verdict) {
            draw_verdict(canvas, area, *verdict, ships.time());
        } else if (ships.showing().lesson == nullptr) {
            draw_answer(canvas, area, ships.showing(), ships.time());
        } else {
            draw_lanes(canvas, area, ships);
        }
        canvas.flush();
    }

    [[nodiscard]] std::vector<CodePane> code_panes(const Run& run, Box bounds) const override {
        std::vector<CodePane> panes = panes_of(simulation_of<Ships>(run).showing(), bounds);
        panes.resize(run.simulation().code().size());
        return panes;
    }

    [[nodiscard]] bool is_diagram() const override { return true; }
    [[nodiscard]] Reading reading(const Run& run, Occasion /*occasion*/) const override {
        return reading_of(simulation_of<Ships>(run).showing());
    }
    [[nodiscard]] std::vector<Figure> figures(const Run& run, Occasion /*occasion*/) const override {
        const auto& ships = simulation_of<Ships>(run);
        if (ships.showing().lesson == nullptr) {
            return {};
        }
        const std::vector<double> errors = ships.plotted();
        std::vector<Figure> all{
            {fmt::format("first lane, naive: off by {:.3g}", errors.at(0)), colour_of(ships.showing(), 0)},
            {fmt::format("correct: off by {:.3g}", std::round(errors.back() * 1e3) / 1e3 + 0.0), palette::correct}};
        all.resize(ships.showing().versions_shown());
        return all;
    }

    void handle(const Run& run, const Input& input, Settings& settings) override {
        const Showing& showing = simulation_of<Ships>(run).showing();
        const auto picture = run.settings().as<PictureOptions>();
        const Point size = Point(gl::as_vector(picture.size)) / canvas_scale(run);
        if (input.type == Input::Type::click && showing.may_hide_cure() && picture.overlay) {
            const Box card = card_of({0, 0, size.x, size.y}, showing, 1);
            const Point place = input.place / canvas_scale(run);
            if ((showing.hides_cure ? cure_button(card) : hide_button(card)).holds(place)) {
                settings.set(&Options::shows_cure, showing.hides_cure);
            } else if (showing.hides_cure && hint_button(card).holds(place)) {
                show_next_hint(showing, settings);
            }
        }
    }

    void annotate(const Run& run, Canvas& canvas, Occasion /*occasion*/) override {
        const auto& ships = simulation_of<Ships>(run);
        const Showing& showing = ships.showing();
        canvas.text({20, 12}, headline(showing),
                    {.font = Font::title,
                     .colour = showing.is_mended ? palette::third : palette::text,
                     .max_width = canvas.bounds().width - 40});
        for (std::size_t version = 0; const CodePane& pane : panes_of(showing, canvas.bounds())) {
            const Box card = card_of(canvas.bounds(), showing, version);
            const bool is_own =
                showing.lesson == nullptr || !run.settings().text(run.scene().panes()[version].text).empty();
            canvas.rect(card, palette::card, 8);
            draw_ship(canvas, {card.x + 36, card.y + 13}, 9, version, pane.colour);
            canvas.text({card.x + 44, card.y + 5},
                        version == 1 && showing.lesson == nullptr ? "solution"
                        : is_own                                  ? "your code"
                        : version == 0                            ? "naive"
                                                                  : "correct",
                        {.colour = pane.colour});
            draw_code(canvas, pane);
            ++version;
        }
        if (showing.verdict) {
            draw_footer(run, canvas);
            return;
        }
        if (showing.hides_cure) {
            draw_exercise_card(canvas, card_of(canvas.bounds(), showing, 1), showing, run.settings().as<Options>());
        } else if (showing.may_hide_cure()) {
            const Box button = hide_button(card_of(canvas.bounds(), showing, 1));
            canvas.rect(button, palette::line, 5);
            canvas.text(button.at(0.5, 0.5) - Point(0, line_height(Font::small) / 2), "Hide the cure",
                        {.font = Font::small, .align = Align::centre});
        }
        if (showing.lesson == nullptr) {
            draw_footer(run, canvas, fmt::format("grey: the target for {}", showing.variable()));
            return;
        }
        label_lanes(canvas, Page(canvas.bounds()).lanes, ships);
        draw_footer(run, canvas,
                    showing.lesson->drawing == Lesson::Drawing::speed
                        ? "bars: each frame's speed · outline: exact answer"
                        : "outline: exact answer · marks: frames");
    }

    void add_controls(const Run& run, Controls& controls, Settings& settings) const override {
        const std::optional<Verdict>& verdict = simulation_of<Ships>(run).showing().verdict;
        if (verdict && verdict->obstacle.empty() && !verdict->independent()) {
            const Explanation explanation = explain(*verdict, *verdict->worst_first().front());
            controls.text(fmt::format("{} {}\n{}", explanation.symptom, explanation.reason, explanation.cure));
        }
        const Showing& showing = simulation_of<Ships>(run).showing();
        const auto options = settings.as<Options>();
        if (showing.may_hide_cure()) {
            for (const std::string& hint : shown_hints(showing, options)) {
                controls.text(hint);
            }
            if (const std::string text = hint_button_text(showing, options);
                !text.empty() && controls.button(text, "--show-hints")) {
                show_next_hint(showing, settings);
            }
            if (controls.button(showing.hides_cure ? "Show the cure" : "Hide the cure",
                                "The answer, and its results\n--show-cure")) {
                settings.set(&Options::shows_cure, showing.hides_cure);
            }
        }
        // A lecturer's exercise has no code but what it was given.
        if ((options.code.empty() && options.cure.empty()) || !options.judged.empty()) {
            controls.text("Click in the code to edit it.");
        } else if (controls.button("Restore the lesson", "Goes back to the lesson's own code")) {
            settings.assign({{"code", ""}, {"code-text", ""}, {"cure", ""}, {"cure-text", ""}});
        }
    }

private:
    Renderer& renderer_;
};

} // namespace

std::unique_ptr<View> make_view(Renderer& renderer) {
    return std::make_unique<ShipsView>(renderer);
}

} // namespace framelab::code::ships
