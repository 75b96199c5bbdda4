#include "trace_chart.hpp"

#include "core/text.hpp"
#include "render/canvas.hpp"

#include <fmt/format.h>

#include <cmath>

namespace framelab {
namespace {

constexpr TextStyle axis_style{.font = Font::small, .colour = palette::muted, .align = Align::right};

void draw_frame_times(Canvas& canvas, Box card, const FrameLog& log, const LogStatistics& statistics) {
    canvas.rect(card, palette::card, 8);
    const Box area{card.x + 64, card.y + 40, card.width - 88, card.height - 70};
    const double total = in_seconds(statistics.total);
    const double step = round_step(in_milliseconds(statistics.longest), 5);
    const int steps = static_cast<int>(std::ceil(in_milliseconds(statistics.longest) / step));
    const auto place = [&](double seconds, double ms) {
        return area.at(static_cast<float>(seconds / total), static_cast<float>(1 - ms / (step * steps)));
    };
    for (int i = 0; i <= steps; ++i) {
        canvas.rect({area.x, place(0, i * step).y, area.width, 1}, palette::line);
        canvas.text(place(0, i * step) - Point(8, 7), fmt::format("{:g} ms", i * step), axis_style);
    }
    const double tick = round_step(total, 10);
    for (int i = 0; i * tick <= total; ++i) {
        canvas.text(place(i * tick, 0) + Point(0, 6), fmt::format("{:g} s", i * tick),
                    {.font = Font::small, .colour = palette::muted, .align = Align::centre});
    }

    // Each column of pixels shows its slowest frame, so that no stutter is lost in a long log.
    std::vector<double> slowest(static_cast<std::size_t>(area.width * canvas.scale()) + 1);
    const auto column_at = [&](Duration time) {
        return static_cast<std::size_t>(in_seconds(time) / total * static_cast<double>(slowest.size() - 1));
    };
    Duration time{};
    for (const LoggedFrame& frame : log.frames) {
        for (std::size_t column = column_at(time); column <= column_at(time + frame.length); ++column) {
            slowest[column] = std::max(slowest[column], in_milliseconds(frame.length));
        }
        time += frame.length;
    }
    for (std::size_t column = 0; column < slowest.size(); ++column) {
        const float top = place(0, slowest[column]).y;
        canvas.rect(
            {area.x + static_cast<float>(column) / canvas.scale(), top, 1 / canvas.scale(), area.bottom() - top},
            palette::correct);
    }
    for (const Stutter& stutter : statistics.stutters) {
        const Point tip =
            place(in_seconds(stutter.time + stutter.longest / 2), in_milliseconds(stutter.longest)) - Point(0, 3);
        canvas.polygon({tip, tip + Point(-4, -7), tip + Point(4, -7)}, palette::notice);
    }
    canvas.text(card.at(0, 0) + Point(12, 8), "Frame times");
    canvas.text(card.at(1, 0) + Point(-12, 8), fmt::format("stutters, marked: {}", statistics.stutters.size()),
                {.colour = palette::notice, .align = Align::right});
}

void draw_policies(Canvas& canvas, Box card, const PolicyOutcomes& outcomes) {
    canvas.rect(card, palette::card, 8);
    canvas.text(card.at(0, 0) + Point(12, 8), "Mean animation error by step policy");
    Duration largest = 1ns;
    for (const PolicyOutcome& outcome : outcomes) {
        largest = std::max(largest, outcome.mean_error);
    }
    const auto column = [&](std::size_t index) { return card.right() - 14 - 84 * static_cast<float>(2 - index); };
    for (std::size_t i = 0; const char* heading : {"worst", "lag", "dropped"}) {
        canvas.text({column(i++), card.y + 10}, heading, axis_style);
    }
    for (std::size_t i = 0; i < outcomes.size(); ++i) {
        const float y = card.y + 36 + 22 * static_cast<float>(i);
        const auto width =
            static_cast<float>((card.width - 440) * in_seconds(outcomes[i].mean_error) / in_seconds(largest));
        canvas.text({card.x + 12, y}, policy_names[i]);
        canvas.rect({card.x + 110, y + 3, width, 11}, palette::correct, 3);
        canvas.text({card.x + 118 + width, y}, fmt::format("{:.2f} ms", in_milliseconds(outcomes[i].mean_error)));
        for (std::size_t j = 0;
             const Duration figure : {outcomes[i].worst_error, outcomes[i].lag, outcomes[i].dropped}) {
            canvas.text({column(j++), y}, fmt::format("{:.1f} ms", in_milliseconds(figure)),
                        {.colour = palette::muted, .align = Align::right});
        }
    }
}

} // namespace

Image draw_trace_chart(Renderer& renderer, Size size, const std::string& title, const FrameLog& log,
                       const LogStatistics& statistics, const PolicyOutcomes& outcomes) {
    const gl::Target target(size, gl::Format::rgba8);
    target.clear(palette::backdrop.srgba());
    Canvas canvas(renderer, target, Canvas::overlay_scale(size));
    const Box bounds = canvas.bounds();
    canvas.text({24, 12}, title, {.max_width = bounds.width - 48});
    canvas.text({24, 34},
                fmt::format("{} frames · {:.1f} fps · 1% low: {:.1f} by percentile, {:.1f} by mean, {:.1f} by integral",
                            with_commas(log.frames.size()), statistics.mean.value, statistics.low_percentile.value,
                            statistics.low_mean.value, statistics.low_integral.value),
                {.colour = palette::muted, .max_width = bounds.width - 48});
    draw_frame_times(canvas, {12, 60, bounds.width - 24, bounds.height - 256}, log, statistics);
    draw_policies(canvas, {12, bounds.height - 188, bounds.width - 24, 176}, outcomes);
    canvas.flush();
    return read_picture(target);
}

} // namespace framelab
