#include "run/view.hpp"

#include "core/random.hpp"
#include "scenes/ships/simulation.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <memory>

namespace framelab::ships {
namespace {

constexpr float header_height = 106;

/// Where a lane's parts lie, and where its values land.
class LaneLayout {
public:
    LaneLayout(const Canvas& canvas, const Ships& ships, std::size_t index) : ships_(ships) {
        const Box bounds = canvas.bounds();
        const float pitch = (bounds.height - header_height - footer_height) / static_cast<float>(ships.lanes().size());
        card = {12, header_height + pitch * static_cast<float>(index), bounds.width - 24, pitch - 6};
        track = {card.x + 96, card.y + 4, card.width - 96 - 170, card.height - 8};
        ship_size = std::clamp(card.height / 6.5F, 6.0F, 15.0F);
    }

    [[nodiscard]] bool is_jump() const { return ships_.lesson().name == "jump"; }

    /// A jump goes up and crosses with time. Everything else crosses with its value, in row -1 (naive) or 1.
    [[nodiscard]] Point place(double value, Duration time, float row) const {
        const glm::dvec2 range = ships_.range();
        const auto share =
            static_cast<float>(std::clamp((value - range.x) / std::max(range.y - range.x, 1e-9), 0.0, 1.0));
        if (is_jump()) {
            return track.inset(0, ship_size * 0.8F)
                .at(static_cast<float>(in_seconds(time) / in_seconds(ships_.lesson().length)), 1 - share);
        }
        return track.at(share, 0.5) + Point(0, row * std::min(track.height / 4, 26.0F));
    }

    Box card;
    Box track;
    float ship_size;

private:
    const Ships& ships_;
};

/// With its nose at `nose`. The naive ship is a dart and the correct one has swept wings, so colour is not the only
/// cue.
void draw_ship(Canvas& canvas, Point nose, float size, Colour colour, bool swept) {
    const auto at = [&](float x, float y) { return nose + size * Point(x, y); };
    canvas.polygon({at(-1.9F, -0.17F), at(-1.9F, 0.17F), at(-2.7F, 0)}, palette::notice);
    for (const float side : {-1.0F, 1.0F}) {
        canvas.polygon(
            {at(swept ? -0.9F : -0.4F, 0), at(swept ? -2.4F : -1.9F, side * (swept ? 0.9F : 0.62F)), at(-1.7F, 0)},
            mix(colour, palette::backdrop, 0.3F));
    }
    canvas.polygon({nose, at(-0.8F, 0.3F), at(-2, 0.24F), at(-2, -0.24F), at(-0.8F, -0.3F)}, colour);
    canvas.disc(at(-0.85F, 0), size * 0.16F, palette::text);
}

void draw_ghost(Canvas& canvas, Point nose, float size) {
    const auto at = [&](float x, float y) { return nose + size * Point(x, y); };
    canvas.polyline(std::array{at(0.1F, 0), at(-2.2F, 0.85F), at(-2.2F, -0.85F)}, palette::exact.faded(0.75F), 1.2F,
                    true);
}

/// One mark for each frame, as a strobe would leave; a repeated frame makes its mark taller.
void draw_trail(Canvas& canvas, const LaneLayout& layout, const Lane& lane, double Moment::*value, float row,
                Colour colour) {
    Point last(-100);
    for (std::size_t i = 0; i < lane.trail.size(); ++i) {
        const Point place = layout.place(lane.trail[i].*value, lane.trail[i].time, row);
        if (layout.is_jump() && glm::distance(place, last) >= 1) {
            canvas.disc(place, lane.rate.value < 40 ? 2.2F : 1.3F, colour.faded(0.8F));
            last = place;
        } else if (const bool repeated = i > 0 && lane.trail[i].*value == lane.trail[i - 1].*value;
                   !layout.is_jump() && (repeated || glm::distance(place, last) >= 1)) {
            const Point half(0, layout.ship_size * (repeated ? 0.6F : 0.28F));
            canvas.line(place - half, place + half, colour.faded(repeated ? 0.3F : 0.55F), 1.1F);
            last = place;
        }
    }
}

void draw_lane(Canvas& canvas, const Ships& ships, std::size_t index) {
    const LaneLayout layout(canvas, ships, index);
    const Lane& lane = ships.lanes()[index];
    const Moment& now = lane.trail.back();
    canvas.rect(layout.card, palette::card, 8);
    Random random(index);
    for (int star = 0; star < 50; ++star) {
        const Point share{random(0, 1), random(0.05F, 0.95F)};
        canvas.disc(layout.track.at(share.x, share.y), 0.8F, palette::text.faded(random(0.05F, 0.3F)));
    }
    if (ships.lesson().name == "wall") {
        const float left = layout.place(wall_start, {}, 0).x;
        canvas.rect({left, layout.track.y, std::max(layout.place(wall_start + wall_thickness, {}, 0).x - left, 2.0F),
                     layout.track.height},
                    palette::muted, 1);
    }
    if (layout.is_jump()) {
        const float apex = layout.place(ships.lesson().exact_reading, {}, 0).y;
        canvas.rect({layout.track.x, apex, layout.track.width, 1}, palette::line);
    }
    draw_trail(canvas, layout, lane, &Moment::correct, 1, palette::correct);
    draw_trail(canvas, layout, lane, &Moment::naive, -1, palette::naive);
    draw_ship(canvas, layout.place(now.correct, now.time, 1), layout.ship_size, palette::correct, true);
    draw_ship(canvas, layout.place(now.naive, now.time, -1), layout.ship_size, palette::naive, false);
    draw_ghost(canvas, layout.place(now.exact, now.time, -1), layout.ship_size);
    if (!layout.is_jump()) {
        draw_ghost(canvas, layout.place(now.exact, now.time, 1), layout.ship_size);
    }
}

std::string short_number(double value, bool with_sign) {
    const double rounded = std::round(value * 1000) / 1000;
    return rounded == 0 ? "0" : fmt::format("{}{:.4g}", with_sign && rounded > 0 ? "+" : "", rounded);
}

class ShipsView final : public View {
public:
    explicit ShipsView(Renderer& renderer) : renderer_(renderer) {}

    [[nodiscard]] Point least_canvas(const Run& run) const override {
        return {500, header_height + footer_height + 44 * static_cast<float>(simulation_of<Ships>(run).lanes().size())};
    }

    void draw(const Run& run, const gl::Target& picture, Occasion /*occasion*/) override {
        const auto& ships = simulation_of<Ships>(run);
        Canvas canvas = canvas_for(run, renderer_, picture);
        canvas.clear(palette::backdrop);
        for (std::size_t i = 0; i < ships.lanes().size(); ++i) {
            draw_lane(canvas, ships, i);
        }
        canvas.flush();
    }

    void annotate(const Run& run, Canvas& canvas) override {
        const auto& ships = simulation_of<Ships>(run);
        const Lesson& lesson = ships.lesson();
        const Box bounds = canvas.bounds();
        canvas.text({20, 12}, lesson.headline, {.font = Font::title, .max_width = bounds.width - 40});
        for (const bool correct : {false, true}) {
            const Colour colour = correct ? palette::correct : palette::naive;
            const float y = correct ? 62 : 40;
            draw_ship(canvas, {48, y + 8}, 10, colour, correct);
            canvas.text({58, y}, correct ? "correct" : "naive", {.colour = colour});
            canvas.text({120, y}, correct ? lesson.correct.code : lesson.naive.code);
        }
        const float reading_x = bounds.width - 26;
        const float error_x = reading_x - 76;
        const TextStyle heading{.font = Font::small, .colour = palette::muted, .align = Align::right};
        canvas.text(
            {20, header_height - 18},
            fmt::format("reading: {} (exact: {})", lesson.reading_name, short_number(lesson.exact_reading, false)),
            {.font = Font::small, .colour = palette::muted, .max_width = error_x - 80});
        canvas.text({reading_x, header_height - 18}, "reading", heading);
        canvas.text({error_x, header_height - 18}, "error now", heading);

        for (std::size_t i = 0; i < ships.lanes().size(); ++i) {
            const Lane& lane = ships.lanes()[i];
            const Moment& now = lane.trail.back();
            const Box card = LaneLayout(canvas, ships, i).card;
            const float middle = card.at(0, 0.5).y;
            canvas.text({card.x + 12, middle - 17}, fmt::format("{:.4g}", lane.rate.value), {.font = Font::title});
            canvas.text({card.x + 12, middle + 1}, "fps", {.font = Font::small, .colour = palette::muted});
            const auto figures = [&](float row, double error, double reading, Colour colour) {
                const float y = middle - 8 + row * std::min((card.height - 8) / 4 + 1, 26.0F);
                canvas.text({error_x, y}, short_number(error, true), {.colour = colour, .align = Align::right});
                canvas.text({reading_x, y}, short_number(reading, false), {.colour = colour, .align = Align::right});
            };
            figures(-1, now.naive - now.exact, lane.naive_reading, palette::naive);
            figures(1, now.correct - now.exact, lane.correct_reading, palette::correct);
        }
        draw_footer(run, canvas, "outline: exact answer · marks: frames");
    }

private:
    Renderer& renderer_;
};

} // namespace

std::unique_ptr<View> make_view(Renderer& renderer) {
    return std::make_unique<ShipsView>(renderer);
}

} // namespace framelab::ships
