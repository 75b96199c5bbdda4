#include "demo/spheres/overlay.hpp"

#include "demo/dof/focus_axis.hpp"
#include "demo/spheres/captions.hpp"
#include "demo/spheres/track_marks.hpp"
#include "engine/core/text.hpp"

#include <fmt/format.h>

namespace framelab::spheres {
namespace {

constexpr float card_margin = 12;
constexpr float card_gap = 6;
constexpr float code_pitch = 18;
constexpr float bars_height = 44;

/// A title line, and as many lines of code as fit under it. A narrow card gives the speed a line of its own.
Box draw_card(Canvas& canvas, Box room, const Caption& caption, Colour colour, bool is_mean) {
    const Box inner = room.inset(12, 8);
    const bool is_narrow = canvas.text_width("extrapolated timestep mean 1000 units/s", Font::title) > inner.width;
    const float title_height = is_narrow ? 42 : 23;
    const auto lines = std::min(caption.code.size(),
                                static_cast<std::size_t>(std::max(inner.height - title_height, 0.0F) / code_pitch));
    room.height = 15 + title_height + code_pitch * static_cast<float>(lines);
    canvas.card(room);

    canvas.text(inner.at(0, 0), caption.name,
                {.font = is_narrow ? Font::body : Font::title, .colour = colour, .max_width = inner.width});
    const float speed_width = canvas.text_width(caption.speed, Font::title);
    const Point speed = is_narrow ? inner.at(0, 0) + Point(0, 20) : inner.at(1, 0) - Point(speed_width, 0);
    canvas.text(speed, caption.speed, {.font = Font::title});
    if (is_mean && speed_width + 40 < inner.width) {
        canvas.text(speed + Point(is_narrow ? speed_width + 6 : -6, 3), "mean",
                    {.font = Font::small, .colour = palette::muted, .align = is_narrow ? Align::left : Align::right});
    }
    for (std::size_t i = 0; i < lines; ++i) {
        const auto& [code, note] = caption.code[i];
        Point pen = inner.at(0, 0) + Point(0, title_height + code_pitch * static_cast<float>(i));
        pen += Point(canvas.text(pen, code, {.max_width = inner.width}) + (code.empty() ? 0.0F : 10.0F), 1.5F);
        if (pen.x + canvas.text_width(note, Font::small) < inner.right()) {
            pen.x += canvas.text(pen, note, {.font = Font::small, .colour = palette::muted}) + 8;
        }
        if (i == 0 && pen.x + canvas.text_width(caption.standing, Font::small) < inner.right()) {
            canvas.text({inner.right(), pen.y}, caption.standing, {.font = Font::small, .align = Align::right});
        }
    }
    return room;
}

/// Side by side; in a tall and narrow picture, one above the other.
std::array<Box, 2> draw_cards(Canvas& canvas, const std::array<Caption, 2>& captions, bool is_mean) {
    const Box bounds = canvas.bounds();
    const bool stacked = bounds.width < 640 && bounds.height > 1.1F * bounds.width;
    const float width = stacked ? bounds.width - 2 * card_margin : std::min((bounds.width - 32) / 2, 380.0F);
    const float most_height = width < 180 ? 0 : 0.4F * bounds.height;
    const Box red =
        draw_card(canvas, {stacked ? card_margin : bounds.width / 2 - 4 - width, card_margin, width, most_height},
                  captions[0], palette::naive, is_mean);
    const Point corner = stacked ? red.at(0, 1) + Point(0, card_gap) : red.at(1, 0) + Point(8, 0);
    return {red, draw_card(canvas, {corner.x, corner.y, width, most_height}, captions[1], palette::correct, is_mean)};
}

/// Each sphere's whole distance since they were lined up, on one scale, with a notch for each lap.
void draw_distances(Canvas& canvas, Box card, const Spheres& spheres) {
    canvas.card(card);
    const double most = std::max({spheres.red().since_line_up(), spheres.blue().since_line_up(), lap_length});
    for (std::size_t lane = 0; lane < lanes.size(); ++lane) {
        const double distance = std::max(spheres.both().at(lane)->since_line_up(), 0.0);
        const Box bar{card.x + 12, card.y + 9 + 16 * static_cast<float>(lane), card.width - 116, 10};
        canvas.rect(bar, palette::line.faded(0.6F), 3);
        canvas.rect({bar.x, bar.y, bar.width * static_cast<float>(distance / most), bar.height}, palette::series(lane),
                    3);
        for (int lap = 1; lap * lap_length < distance && most / lap_length < bar.width / 6; ++lap) {
            canvas.rect({bar.at(static_cast<float>(lap * lap_length / most), 0).x, bar.y, 1.5F, bar.height},
                        palette::card);
        }
        canvas.text({card.right() - 12, bar.y - 2}, with_commas(std::llround(distance)) + " units",
                    {.font = Font::small, .align = Align::right, .max_width = 86});
    }
}

/// What is left in the accumulator, and after it the ticks that this frame drained from it.
void draw_accumulator(Canvas& canvas, Box card, const Stepper<Body>& stepper, Hertz tick_rate) {
    canvas.card(card);
    const double alpha = stepper.loop.alpha(tick_rate);
    const auto drained = static_cast<double>(stepper.ticks_in_frame);
    // As long as frames of this length can fill it, so that it keeps its scale from one to the next.
    const double room = std::max(std::ceil(in_seconds(stepper.dt) * tick_rate.value - 1e-3), drained) + 1;
    const Box bar{card.x + 12, card.y + 25, card.width - 24, 11};
    const auto part = [&](double from, double ticks) {
        return Box{bar.at(static_cast<float>(from / room), 0).x, bar.y, bar.width * static_cast<float>(ticks / room),
                   bar.height};
    };
    canvas.rect(bar, palette::line.faded(0.6F));
    canvas.rect(part(0, alpha), palette::correct);
    canvas.rect(part(alpha, drained), palette::notice);
    for (int tick = 0; tick < drained && room < bar.width / 4; ++tick) {
        canvas.rect({part(alpha + tick, 0).x, bar.y, 1, bar.height}, palette::card);
    }
    canvas.rect({part(1, 0).x - 1, bar.y - 3, 2, bar.height + 6}, palette::text);
    const float left = canvas.text(
        {bar.x, card.y + 6}, fmt::format("blue's accumulator: {:.1f} ms", in_milliseconds(stepper.loop.accumulator)),
        {.font = Font::small, .colour = palette::correct, .max_width = bar.width});
    const std::string ticks = fmt::format("{} drained", counted(stepper.ticks_in_frame, "tick"));
    if (left + canvas.text_width(ticks, Font::small) + 8 < bar.width) {
        canvas.text(
            {bar.right(), card.y + 6}, ticks,
            {.font = Font::small, .colour = drained > 0 ? palette::notice : palette::muted, .align = Align::right});
    }
}

/// Where the distances and the accumulator go: in front of the track if there is room, or else under red's card,
/// unless a jump needs that.
std::optional<Box> place_of_bars(const Canvas& canvas, const std::array<Box, 2>& cards, const Camera& camera,
                                 bool has_arc) {
    const float bottom = canvas.bounds().height;
    const float free_from = camera.project({0, camera.ground_level(), lanes[1] - 240}).y / canvas.scale();
    const Box above_footer{cards[0].x, bottom - footer_height - bars_height, cards[1].right() - cards[0].x,
                           bars_height};
    const Box in_footer{cards[1].x, bottom - 4 - bars_height, cards[1].width, bars_height};
    const Box under_red{cards[0].x, cards[0].bottom() + card_gap, cards[0].width, bars_height};
    const bool are_side_by_side = cards[0].x < cards[1].x;
    if (cards[0].width < 180) {
        return std::nullopt;
    }
    if (!camera.is_trackside() || free_from < above_footer.y) {
        return above_footer;
    }
    if (are_side_by_side && free_from < in_footer.y) {
        return in_footer;
    }
    return are_side_by_side && !has_arc && under_red.bottom() < 0.5F * bottom ? std::optional(under_red) : std::nullopt;
}

/// With room for one, the accumulator goes first. The original camera keeps its bare picture without the distances.
void draw_bars(Canvas& canvas, Box room, const Camera& camera, const Spheres& spheres) {
    if (spheres.policy().has_ticks()) {
        const float width = room.width > 500 ? room.width / 2 - 4 : room.width;
        draw_accumulator(canvas, {room.right() - width, room.y, width, room.height},
                         spheres.loop() != nullptr ? *spheres.loop() : Stepper<Body>(), spheres.policy().tick_rate);
        room.width -= width + 8;
    }
    if (camera.is_trackside() && room.width > 0) {
        draw_distances(canvas, room, spheres);
    }
}

void draw_focus(Canvas& canvas, Box room, const Camera& camera, const Spheres& spheres) {
    constexpr float width = 240;
    if (room.width < width) {
        return;
    }
    const Box card{std::clamp(canvas.bounds().width / 2 - width / 2, room.x, room.right() - width), room.y - 4, width,
                   room.height + 4};
    const Box axis{card.x + 90, card.at(0, 0.5).y, 112, 3};
    canvas.rect(card, palette::card.faded(0.85F), 5);
    canvas.text({card.x + 8, axis.y - 5.5F}, "focus", {.font = Font::small, .colour = palette::notice});
    draw_focus_axis(canvas, axis, spheres.focus().lens().focus);
    for (std::size_t i = 0; const glm::vec3 centre : centres_of(spheres, camera)) {
        canvas.disc(axis.at(camera.position_at(camera.depth(centre)), 0.5), 4, palette::series(i++));
    }
}

} // namespace

void draw_overlay(const Run& run, Canvas& canvas, Occasion occasion) {
    const auto& spheres = simulation_of<Spheres>(run);
    const Camera camera = camera_of(run);
    const Box bounds = canvas.bounds();
    const std::array<Box, 2> cards = draw_cards(canvas, captions_of(run, occasion.is_playing()), occasion.is_playing());
    const float under_cards = std::max(cards[0].bottom(), cards[1].bottom()) + card_gap;
    const bool has_arc = spheres.red().arc.is_shown(run.frame().time) || spheres.blue().arc.is_shown(run.frame().time);
    const bool has_diagram = run.settings().as<Options>().diagram;
    const std::optional<Box> bars = has_diagram ? std::nullopt : place_of_bars(canvas, cards, camera, has_arc);
    // An arc needs the room of the labels.
    draw_guides(run, canvas, has_arc ? INFINITY : bars && bars->y < under_cards + 1 ? bars->bottom() : under_cards);
    if (bars) {
        draw_bars(canvas, *bars, camera, spheres);
    }
    if (has_diagram) {
        const float width = std::min(bounds.width - 24, 400.0F);
        const float top = camera.is_trackside() ? under_cards : bounds.height - footer_height - 134;
        draw_diagram(run, canvas, {bounds.width - 12 - width, top, width, 130});
    } else if (!occasion.is_playing() && run.frame().index > 0 && !has_arc && bars && bars->y > under_cards + 24) {
        canvas.tag({bounds.width / 2, under_cards}, "This frame took " + steps_of_frame(run), {.align = Align::centre});
    }
    if (bars && bars->bottom() > bounds.height - footer_height + 1) {
        draw_footer(run, canvas); // The bars have the rest of its line.
        return;
    }
    const bool may_tear = run.settings().as<PresentConfig>().present == PresentMode::immediate;
    const Box room = draw_footer(
        run, canvas, may_tear ? "the upright lines break at a tear" : "marks: frames · dashes: where it should be");
    if (spheres.focus().options.enabled) {
        draw_focus(canvas, room, camera, spheres);
    }
}

} // namespace framelab::spheres
