#include "modules/code/ships/verdict_view.hpp"

#include "engine/render/chart.hpp"
#include "modules/code/script/explanation.hpp"

namespace framelab::code::ships {
namespace {

void draw_line(Canvas& canvas, const Chart& chart, const Samples& samples, Colour colour, float thickness) {
    std::vector<Point> points;
    bool was_outside = false;
    for (const auto& [time, value] : samples) {
        // A line along the edge would look as if the value had levelled off.
        const bool is_outside = value < chart.up.least || value > chart.up.most;
        if (std::exchange(was_outside, is_outside) && is_outside) {
            canvas.polyline(std::exchange(points, {}), colour, thickness);
        }
        if (const Point place = chart.place(in_seconds(time), std::isnan(value) ? 0 : value);
            points.empty() || glm::distance(place, points.back()) > 1) {
            points.push_back(place);
        }
    }
    canvas.polyline(points, colour, thickness);
}

void draw_moment(const Chart& chart, Duration now) {
    chart.canvas.line(chart.place(in_seconds(now), -1e31), chart.place(in_seconds(now), 1e31),
                      palette::text.faded(0.5F));
}

/// That of all the runs; but of a blow-up, only as much as leaves the reference readable.
Axis axis_of(const Verdict::Variable& variable, bool is_a_target = false) {
    constexpr double huge = 1e30;
    const auto extent_of = [&](std::span<const Samples> runs) {
        Axis axis{huge, -huge};
        for (const Samples& run : runs) {
            for (const Sample& sample : run) {
                const double value = std::clamp(std::isnan(sample.value) ? 0 : sample.value, -huge, huge);
                axis = {std::min(axis.least, value), std::max(axis.most, value)};
            }
        }
        return axis;
    };
    Axis axis = extent_of(variable.runs);
    const Axis reference = extent_of({&variable.reference, 1});
    if (is_a_target) {
        axis = {std::min(axis.least, reference.least), std::max(axis.most, reference.most)};
    }
    if (reference.most > reference.least &&
        (is_a_target || variable.fault == Fault::unstable || !std::isfinite(variable.spread))) {
        const double room = reference.most - reference.least;
        axis = {std::max(axis.least, reference.least - room), std::min(axis.most, reference.most + room)};
    }
    return axis.most > axis.least ? axis : axis.most == axis.least ? Axis{axis.most - 1, axis.most + 1} : Axis{-1, 1};
}

} // namespace

void draw_verdict(Canvas& canvas, Box area, const Verdict& verdict, std::optional<Duration> now) {
    if (!verdict.obstacle.empty()) {
        canvas.rect(area, palette::card, 8);
        canvas.paragraph(area.at(0, 0) + Point(12, 10),
                         "The reason: " + without_advice_on_flags(verdict.obstacle) + '.',
                         {.colour = palette::notice, .max_width = area.width - 24});
        return;
    }
    std::vector<const Verdict::Variable*> shown = verdict.worst_first();
    const std::size_t most_rows = std::max<std::size_t>(static_cast<std::size_t>((area.height - 20) / 116), 1);
    const std::size_t columns =
        std::clamp<std::size_t>((shown.size() + most_rows - 1) / most_rows, 1,
                                std::max<std::size_t>(static_cast<std::size_t>(area.width / 210), 1));
    shown.resize(std::min(shown.size(), columns * most_rows));
    const std::size_t rows = (shown.size() + columns - 1) / columns;

    float left = area.x + 4;
    for (std::size_t run = 0; run < verdict.runs.size(); ++run) {
        left +=
            10 + canvas.text({left, area.y},
                             area.width < 240 && !verdict.runs[run].log
                                 ? fmt::format("{:.5g}", verdict.runs[run].rate.value)
                                 : name_of(verdict.runs[run]),
                             {.font = Font::small, .colour = palette::series(run), .max_width = area.right() - left});
    }
    const std::size_t left_out = verdict.variables.size() - shown.size();
    const std::string key =
        left_out > 0 ? fmt::format("grey: reference · {} more not drawn", left_out) : "grey: reference";
    if (left_out > 0 || canvas.text_width(key, Font::small) < area.right() - left) {
        canvas.text({left, area.y}, key,
                    {.font = Font::small, .colour = palette::muted, .max_width = area.right() - left});
    }

    const Point pitch((area.width + 6) / static_cast<float>(columns), (area.height - 14) / static_cast<float>(rows));
    for (std::size_t i = 0; i < shown.size(); ++i) {
        const Verdict::Variable& variable = *shown[i];
        const std::size_t row = i / columns;
        const Box card{area.x + pitch.x * static_cast<float>(i % columns),
                       area.y + 20 + pitch.y * static_cast<float>(row), pitch.x - 6, pitch.y - 6};
        const std::string symptom = variable.independent() ? variable.name : explain(verdict, variable).symptom;
        const bool fits = canvas.text_width(symptom, Font::body) < card.width - 90;
        Chart chart(canvas, card, fits ? symptom : variable.name, {0, in_seconds(verdict.time), " s"},
                    axis_of(variable));
        chart.add_key(variable.is_bookkeeping  ? "bookkeeping"
                      : variable.independent() ? "independent"
                                               : "depends",
                      variable.is_bookkeeping  ? palette::muted
                      : variable.independent() ? palette::third
                                               : palette::naive);
        draw_line(canvas, chart, variable.reference, palette::muted.faded(0.45F), 4);
        for (std::size_t run = 0; run < variable.runs.size(); ++run) {
            draw_line(canvas, chart, variable.runs[run], palette::series(run), 1.4F);
        }
        if (now) {
            draw_moment(chart, *now);
        }
    }
}

void draw_answer(Canvas& canvas, Box area, const Showing& showing, Duration now) {
    const Verdict::Variable& curves = showing.mark.curves;
    const std::size_t columns = area.width >= 400 && showing.lanes.size() > 2 ? 2 : 1;
    const std::size_t rows = (showing.lanes.size() + columns - 1) / columns;
    const Point pitch((area.width + 6) / static_cast<float>(columns), (area.height + 6) / static_cast<float>(rows));
    for (std::size_t i = 0; const Lane& lane : showing.lanes) {
        const Point corner = area.at(0, 0) + pitch * Point(i % columns, i / columns);
        Chart chart(canvas, {corner.x, corner.y, pitch.x - 6, pitch.y - 6}, name_of(lane.plan),
                    {0, in_seconds(showing.length), " s"}, axis_of(curves, true));
        const Colour colour = lane.mark.is_right ? palette::third : palette::naive;
        chart.add_key(lane.mark.is_right ? "right"
                      : lane.mark.error < 1000 && !curves.runs[i].empty()
                          ? fmt::format("off by {:.3g}%", lane.mark.error)
                          : "wrong",
                      colour);
        draw_line(canvas, chart, curves.reference, palette::muted.faded(0.6F), 5);
        draw_line(canvas, chart, curves.runs[i++], colour, 1.6F);
        draw_moment(chart, now);
    }
}

} // namespace framelab::code::ships
