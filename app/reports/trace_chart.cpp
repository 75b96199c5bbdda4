#include "reports/trace_chart.hpp"

#include "view/log_plot.hpp"

#include <fmt/format.h>

namespace framelab {
namespace {

struct Drawn {
    std::string name;
    LogTimeline trace;
    Colour colour;
};

void draw_frame_times(Canvas& canvas, Box card, const std::vector<Drawn>& logs) {
    const double start = in_seconds(logs[0].trace.log.start);
    double end = 0;
    double longest = 0;
    for (const auto& [name, trace, colour] : logs) {
        end = std::max(end, start + in_seconds(trace.length()));
        longest = std::max({longest, in_milliseconds(trace.statistics.longest),
                            logs.size() == 1 ? trace.peak(trace.gaps, 0ns, trace.length()) : 0.0});
    }
    Chart chart(canvas, card, "Frame times", {start, end, " s"}, {0, longest, " ms"});
    chart.add_key("stutters", palette::notice);
    for (const Drawn& log : logs) {
        const auto fill = [&](const Peaks& series, Colour colour) {
            draw_log_series(chart, log.trace, series, colour, logs[0].trace.log.start);
        };
        if (logs.size() == 1 && log.trace.log.has_display_times) {
            fill(log.trace.gaps, palette::muted.faded(0.55F));
            chart.add_key("gaps on screen", palette::muted);
        }
        fill(log.trace.lengths, log.colour);
        for (const Stutter& stutter : std::span(log.trace.statistics.stutters)
                                          .first(std::min<std::size_t>(log.trace.statistics.stutters.size(), 2000))) {
            const Point tip =
                chart.place(in_seconds(stutter.time + stutter.longest / 2), in_milliseconds(stutter.longest)) -
                Point(0, 3);
            chart.pointer(tip, 7, palette::notice);
        }
    }
}

void draw_distribution(Canvas& canvas, Box card, const std::vector<Drawn>& logs) {
    constexpr std::size_t bins = 50;
    double most_ms = 0;
    for (const Drawn& log : logs) {
        most_ms = std::max(most_ms, 1.5 * in_milliseconds(log.trace.statistics.p99()));
    }
    const auto bin_of = [&](double ms) {
        return std::min(static_cast<std::size_t>(std::min(ms / most_ms, 1.0) * bins), bins - 1);
    };
    std::vector<std::array<double, bins>> shares(logs.size());
    double tallest = 0;
    for (std::size_t i = 0; i < logs.size(); ++i) {
        for (const LoggedFrame& frame : logs[i].trace.log.frames) {
            tallest = std::max(tallest, shares[i][bin_of(in_milliseconds(frame.length))] +=
                                        100 / static_cast<double>(logs[i].trace.steps.size()));
        }
    }
    Chart chart(canvas, card, "Share of frames", {0, most_ms, " ms"}, {0, tallest, "%"});
    chart.add_key("the last bar holds all longer", palette::muted);
    for (std::size_t i = 0; i < logs.size(); ++i) {
        for (double bin = 0; const double share : shares[i]) {
            chart.bar(most_ms * bin / bins, most_ms * (bin + 1) / bins, 0,
                      share > 0 ? std::max(share, tallest / 60) : 0, logs[i].colour);
            ++bin;
        }
    }
}

void draw_policies(Canvas& canvas, Box card, const LogReport& report) {
    canvas.rect(card, palette::card, 8);
    canvas.text(card.at(0, 0) + Point(12, 8), "Animation error by policy, in ms", {.max_width = card.width - 24});
    const auto column = [&](std::size_t index) {
        return card.right() - 14 - (card.width - 110) / 4 * static_cast<float>(3 - index);
    };
    for (std::size_t i = 0; const char* heading : {"mean", "worst", "lag", "dropped"}) {
        canvas.text({column(i++), card.y + 32}, heading,
                    {.font = Font::small, .colour = palette::muted, .align = Align::right});
    }
    for (std::size_t i = 0; const PolicyOutcome& outcome : report.policies) {
        const float y = card.y + 50 + 20 * static_cast<float>(i);
        canvas.text({card.x + 12, y}, policy_names.at(i++));
        for (std::size_t j = 0;
             const Duration figure : {outcome.mean_error, outcome.worst_error, outcome.lag, outcome.dropped}) {
            const double ms = std::round(in_milliseconds(figure) * 100) / 100 + 0.0;
            canvas.text({column(j), y},
                        ms < 1e4 ? fmt::format("{:.{}f}", ms, ms < 100 ? 2 : 0) : fmt::format("{:.0f} s", ms / 1000),
                        {.colour = j == 0 ? palette::text : palette::muted, .align = Align::right});
            ++j;
        }
    }
}

} // namespace

Image draw_trace_chart(Renderer& renderer, Size size, std::vector<LogReport> reports) {
    std::vector<Drawn> logs;
    for (LogReport& report : reports) {
        const Colour last = reports.size() == 1 ? palette::correct : palette::correct.faded(0.75F);
        logs.push_back({Path(report.name).filename().string(), LogTimeline(std::move(report.diagnosis)),
                        &report == &reports.back() ? last : palette::naive});
    }
    const gl::Target target(size, gl::Format::rgba8);
    target.clear(palette::backdrop.srgba());
    Canvas canvas(renderer, target, Canvas::overlay_scale(size, 1, {720, 480}));
    const Box bounds = canvas.bounds();
    float top = 12;
    for (const auto& [name, trace, colour] : logs) {
        canvas.text({24, top},
                    fmt::format("{}{}{} · {:.1f} fps · 1% low {:.1f}", name, trace.log.process.empty() ? "" : " · ",
                                trace.log.process, trace.statistics.mean.value, trace.statistics.low_mean.value),
                    {.colour = logs.size() == 1 ? palette::text : colour, .max_width = bounds.width - 48});
        canvas.text({24, top + 20}, trace.verdict, {.colour = palette::muted, .max_width = bounds.width - 48});
        top += 46;
    }
    const float half = (bounds.width - 32) / 2;
    draw_frame_times(canvas, {12, top, bounds.width - 24, bounds.height - top - 200}, logs);
    draw_distribution(canvas, {12, bounds.height - 192, half, 180}, logs);
    draw_policies(canvas, {20 + half, bounds.height - 192, half, 180}, reports.back());
    canvas.flush();
    return read_picture(target);
}

} // namespace framelab
