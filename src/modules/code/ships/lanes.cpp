#include "modules/code/ships/lanes.hpp"

#include "engine/render/axis.hpp"

#include <fmt/format.h>

namespace framelab::code::ships {
namespace {

using Drawing = Lesson::Drawing;

constexpr float heading_height = 20;
constexpr float axis_height = 15;
constexpr float readings_width = 96;

/// The values that the tracks of all lanes span: room for an overshoot, but not for all of a blow-up.
struct ValueRange {
    explicit ValueRange(const Showing& showing) {
        for (const Lane& lane : showing.lanes) {
            widen(lane.exact);
        }
        const double span = most - least;
        const bool swings = showing.lesson->drawing == Drawing::path && least < -0.5;
        const std::pair limits(least - span / 2, most + (swings ? 0.5 : 2) * span);
        for (const Lane& lane : showing.lanes) {
            widen(lane.paths[0]);
        }
        least = std::max(least, limits.first);
        most = std::min(most, limits.second);
    }

    void widen(const Samples& samples) {
        for (const Sample& sample : samples) {
            least = std::min(least, sample.value);
            most = std::max(most, sample.value);
        }
    }

    [[nodiscard]] float share_of(double value) const {
        return static_cast<float>(std::clamp((value - least) / std::max(most - least, 1e-9), 0.0, 1.0));
    }

    double least = 0;
    double most = 0;
};

/// Where a lane's parts lie, and where its values land. Paths need height, so their lanes form a grid.
class LaneLayout {
public:
    LaneLayout(Box area, const Showing& showing, ValueRange values, std::size_t index)
        : showing_(showing), values_(values) {
        if (is_path()) {
            values_.widen(showing.lanes[index].paths[0]); // A graph has its own axis, which can hold a blow-up.
        }
        const std::size_t count = showing.lanes.size();
        const std::size_t grid_columns = (area.width > 340 ? 2 : 1) + static_cast<std::size_t>(count > 4);
        const std::size_t columns = is_path() && count > 1 ? grid_columns : 1;
        const std::size_t rows = (count + columns - 1) / columns;
        const std::size_t row = index / columns;
        const Point pitch((area.width + 6) / static_cast<float>(columns),
                          (area.height + 6 - heading_height - (is_path() ? 0 : axis_height)) /
                              static_cast<float>(rows));
        card = {area.x + pitch.x * static_cast<float>(index % columns),
                area.y + heading_height + pitch.y * static_cast<float>(row), pitch.x - 6, pitch.y - 6};
        ship_size = std::clamp(card.height / 7, 5.0F, is_path() ? 9.0F : 13.0F);
        track = is_path()     ? Box{card.x + 40, card.y + 48, card.width - 54, std::max(card.height - 66, 1.0F)}
                : is_narrow() ? Box{card.x + 34, card.y + 14, card.width - 44, card.height - 14}
                              : Box{card.x + 96, card.y + 4, card.width - 104 - readings_width, card.height - 8};
    }

    /// Then the rate and each reading stand above the tracks, and not beside them.
    [[nodiscard]] bool is_narrow() const { return card.width < 380; }
    [[nodiscard]] bool is_path() const { return showing_.lesson->drawing == Drawing::path; }
    [[nodiscard]] const ValueRange& values() const { return values_; }
    [[nodiscard]] float row_of(std::size_t version) const {
        return track.at(0, 0.5).y + (version == 0 ? -1.0F : 1.0F) * std::min(track.height / 4, 26.0F);
    }

    [[nodiscard]] Point place(Sample sample, std::size_t version) const {
        const float share = values_.share_of(sample.value);
        return is_path()
                   ? track.at(static_cast<float>(in_seconds(sample.time) / in_seconds(showing_.length)), 1 - share)
                   : Point(track.at(share, 0).x, row_of(version));
    }

    Box card;
    Box track;
    float ship_size;

private:
    const Showing& showing_;
    ValueRange values_;
};

/// In an exercise, each lane turns green as soon as it is right.
Colour colour_in(const Showing& showing, const Lane& lane, std::size_t version) {
    return version == 0 && showing.is_exercise && lane.mark.is_right ? palette::third : colour_of(showing, version);
}

void draw_ghost(Canvas& canvas, Point nose, float size) {
    const auto at = [&](float x, float y) { return nose + size * Point(x, y); };
    canvas.polyline(std::array{at(0.1F, 0), at(-2.2F, 0.85F), at(-2.2F, -0.85F)}, palette::exact.faded(0.75F), 1.2F,
                    true);
}

/// A mark for each frame, as a strobe would leave. For judder, it is as tall as the frame's step was fast.
void draw_marks(Canvas& canvas, const LaneLayout& layout, const Lane& lane, std::size_t version, std::size_t now,
                const Showing& showing) {
    const Drawing drawing = showing.lesson->drawing;
    const Samples& path = lane.paths.at(version);
    Point last(-100);
    for (std::size_t i = 0; i < path.size(); ++i) {
        const Colour colour = colour_in(showing, lane, version).faded(i <= now ? 0.85F : 0.4F);
        const Point place = layout.place(drawing == Drawing::speed ? lane.exact[i] : path[i], version);
        if (glm::distance(place, last) < 1) {
            continue;
        }
        if (drawing == Drawing::path) {
            canvas.line(i == 0 ? place : last, place, colour, 1.3F);
            canvas.disc(place, lane.plan.rate.value < 40 ? 2.2F : 0, colour);
        } else if (drawing != Drawing::speed) {
            canvas.line(place - Point(0, 0.3F * layout.ship_size), place + Point(0, 0.3F * layout.ship_size), colour,
                        1.1F);
        } else if (i > 0) {
            const auto speed = static_cast<float>(std::clamp(
                (path[i].value - path[i - 1].value) / (lane.exact[i].value - lane.exact[i - 1].value), 0.05, 2.5));
            const float unit = std::min(layout.track.height / 5.5F, 20.0F);
            const Point foot = place + Point(0, unit * 1.27F);
            canvas.line(foot, foot - Point(0, unit * speed), colour, lane.plan.rate.value < 100 ? 1.4F : 0.8F);
            if (path[i].value == path[i - 1].value && path[i].value != path[0].value) {
                canvas.disc(foot + Point(0, 3), lane.plan.rate.value < 100 ? 2.5F : 1.5F, palette::notice);
            }
        }
        last = place;
    }
}

void draw_lane(Canvas& canvas, const LaneLayout& layout, const Ships& ships, const Lane& lane) {
    const Lesson& lesson = *ships.showing().lesson;
    canvas.rect(layout.card, palette::card, 8);
    if (lesson.drawing == Drawing::wall) {
        const float left = layout.place({{}, wall_start}, 0).x;
        canvas.rect({left, layout.track.y, std::max(layout.place({{}, wall_start + wall_thickness}, 0).x - left, 2.0F),
                     layout.track.height},
                    palette::muted, 1);
    }
    if (layout.is_path()) {
        std::vector<Point> exact;
        for (Duration time{}; time <= lesson.length; time += lesson.length / 250) {
            exact.push_back(layout.place({time, lesson.exact(in_seconds(time), 0)}, 0));
        }
        canvas.polyline(exact, palette::line, 3);
    }
    const std::size_t now = lane.frame_at(ships.time());
    for (std::size_t version = ships.showing().versions_shown(); version-- > 0;) {
        draw_marks(canvas, layout, lane, version, now, ships.showing());
    }
    for (std::size_t version = ships.showing().versions_shown(); version-- > 0;) {
        draw_ship(canvas, layout.place(lane.paths.at(version)[now], version), layout.ship_size, version,
                  colour_in(ships.showing(), lane, version));
        draw_ghost(canvas, layout.place(lane.exact[now], version), layout.ship_size);
    }
}

std::string reading_number(const Lesson::Reading& reading, double value) {
    value *= reading.unit == "%" ? 100 : 1;
    return std::abs(value) < 1e5 ? fmt::format("{:.{}f}", value + 0.0, reading.decimals) : fmt::format("{:.1e}", value);
}

std::string reading_text(const Lesson::Reading& reading, double value) {
    return fmt::format("{} {}", reading_number(reading, value), reading.unit);
}

/// The reading alone may be exact while the curve is not, so this says how far off its worst frame is.
std::string mark_of(const Lane& lane, const Lesson& lesson) {
    return lane.mark.is_right ? "right"
           : lane.mark.error <= lesson.tolerance
               ? "still wrong"
               : fmt::format(fmt::runtime(lane.mark.error >= 100 && lane.mark.error < 1e5 ? "max error {:.0f}"
                                                                                          : "max error {:.2g}"),
                             lane.mark.error);
}

/// A path is the variable against time. A track is the variable from left to right.
void draw_axes(Canvas& canvas, const LaneLayout& layout, const Lesson& lesson) {
    const ValueRange& values = layout.values();
    const Box track = layout.track;
    TextStyle style{.font = Font::small, .colour = palette::muted};
    const Axis axis = Axis{values.least, values.most}.divided(layout.is_path() ? std::max(track.height / 22, 2.0F)
                                                                               : std::max(track.width / 70, 2.0F));
    if (!layout.is_path()) {
        for (const double tick : axis.ticks()) {
            const float x = layout.place({{}, tick}, 0).x;
            style.align = Align::centre;
            canvas.text({x, layout.card.bottom() + 1}, tick == 0 ? lesson.variable + " = 0" : axis.label(tick), style);
        }
        return;
    }
    if (track.height < 24) {
        return;
    }
    canvas.polyline(std::array{track.at(0, 0), track.at(0, 1), track.at(1, 1)}, palette::line);
    style.align = Align::right;
    for (const double tick : axis.ticks()) {
        canvas.text(layout.place({{}, tick}, 0) - Point(6, 7), axis.label(tick), style);
    }
    style.align = Align::left;
    canvas.text(track.at(0, 1) + Point(track.width < 150 ? -24 : 4, 1),
                fmt::format("{} during {} s", lesson.variable, in_seconds(lesson.length)), style);
}

} // namespace

Colour colour_of(const Showing& showing, std::size_t version) {
    return version == 1 ? palette::correct : showing.is_mended ? palette::third : palette::naive;
}

Reading reading_of(const Showing& showing) {
    if (const std::optional<Verdict>& verdict = showing.verdict) {
        return !verdict->obstacle.empty() ? Reading{"cannot tell", "whether it depends on the frame rate"}
               : verdict->independent()   ? Reading{"independent", "of the frame rate", palette::third}
                                          : Reading{"dependent", "on the frame rate", palette::naive};
    }
    if (showing.is_exercise) {
        return showing.is_solved ? Reading{"Solved", "right in every lane", palette::third}
               : showing.versions[0].error
                   ? Reading{"Not solved", "the code has an error"}
                   : Reading{fmt::format("{} of {} right",
                                         std::ranges::count_if(showing.mark.lanes, &Mark::Lane::is_right),
                                         showing.lanes.size()),
                             showing.lesson != nullptr ? "lanes that follow the exact answer"
                                                       : "lanes that follow the target"};
    }
    const Lesson::Reading& reading = showing.lesson->reading;
    const Lane& worst = *std::ranges::max_element(
        showing.lanes, {}, [&](const Lane& lane) { return std::abs(lane.readings[0] - reading.exact); });
    return {reading_text(reading, worst.readings[0]),
            fmt::format("{} at {:.4g} fps; should be {}", reading.name, worst.plan.rate.value,
                        reading_number(reading, reading.exact)),
            colour_of(showing, 0)};
}

void draw_ship(Canvas& canvas, Point nose, float size, std::size_t version, Colour colour) {
    const bool swept = version == 1;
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

void draw_lanes(Canvas& canvas, Box area, const Ships& ships) {
    const ValueRange values(ships.showing());
    for (std::size_t i = 0; const Lane& lane : ships.showing().lanes) {
        draw_lane(canvas, LaneLayout(area, ships.showing(), values, i++), ships, lane);
    }
}

void label_lanes(Canvas& canvas, Box area, const Ships& ships) {
    const Lesson::Reading& reading = ships.showing().lesson->reading;
    canvas.text(area.at(1, 0) - Point(12, 0),
                area.width < 200 ? std::string(reading.name)
                                 : fmt::format("{}; should be {}", reading.name, reading_text(reading, reading.exact)),
                {.font = Font::small, .colour = palette::muted, .align = Align::right, .max_width = area.width - 12});
    const ValueRange values(ships.showing());
    for (std::size_t i = 0; const Lane& lane : ships.showing().lanes) {
        const LaneLayout layout(area, ships.showing(), values, i++);
        if (layout.is_path() || &lane == &ships.showing().lanes.back()) {
            draw_axes(canvas, layout, *ships.showing().lesson);
        }
        const bool is_above = layout.is_narrow() && !layout.is_path();
        const Point corner(layout.card.x + (is_above ? 8.0F : 12.0F),
                           is_above || layout.is_path() ? layout.card.y + 6 : layout.card.at(0, 0.5).y - 17);
        const std::string rate = lane.plan.log ? "log" : fmt::format("{:.4g}", lane.plan.rate.value);
        canvas.text(corner, rate, {.font = Font::title});
        canvas.text(corner + (is_above ? Point(canvas.text_width(rate, Font::title) + 3, 3) : Point(0, 18)),
                    lane.plan.log ? fmt::format("{:.0f} fps", lane.plan.rate.value) : "fps",
                    {.font = Font::small, .colour = palette::muted});
        for (const std::size_t version : {0, 1}) {
            const float top = layout.is_path() ? corner.y + 17 * static_cast<float>(version)
                                               : layout.row_of(version) - (layout.is_narrow() ? 27 : 8);
            const bool is_hidden = version >= ships.showing().versions_shown();
            canvas.text({layout.card.right() - 10, top},
                        !is_hidden ? reading_text(reading, lane.readings.at(version))
                                   : mark_of(lane, *ships.showing().lesson),
                        {.font = layout.card.width < 170 ? Font::small : Font::body,
                         .colour = colour_in(ships.showing(), lane, is_hidden ? 0 : version),
                         .align = Align::right});
        }
    }
}

} // namespace framelab::code::ships
