#include "modules/logs/reports/log_chart.hpp"

#include <fmt/format.h>

#include <numeric>

namespace framelab::logs {
namespace {

using Logs = std::vector<const LogTimeline*>;

Colour colour_of(const Logs& logs, std::size_t index) {
    return logs.size() == 1 ? palette::correct : index == 0 ? palette::naive : palette::correct.faded(0.75F);
}

Axis seconds_of(const Logs& logs) {
    const Duration start = logs.front()->log.start;
    return {in_seconds(start), in_seconds(start + std::max(logs.front()->length(), logs.back()->length())), " s"};
}

/// Numbered as the report lists them, and side by side where they fall together.
void mark_findings(const Chart& chart, const LogTimeline& log) {
    std::vector<std::pair<float, int>> marks;
    for (const Finding& finding : log.findings) {
        marks.emplace_back(chart.place(in_seconds(log.log.start + log.starts[finding.frame]), 0).x, marks.size() + 1);
    }
    std::sort(marks.begin(), marks.end());
    for (float free = 0; const auto& [x, number] : marks) {
        const Point centre(free = std::max(x, free), chart.box.y + 1);
        chart.canvas.line({x, centre.y}, {x, chart.box.bottom()}, palette::text.faded(0.25F));
        chart.canvas.disc(centre, 8, palette::text);
        chart.canvas.text(centre - Point(0, 7.5F), std::to_string(number),
                          {.font = Font::small, .colour = palette::card, .align = Align::centre});
        free += 17;
    }
}

void draw_frame_times(Canvas& canvas, Box card, const Logs& logs) {
    constexpr std::size_t most_marked = 2000;
    const Duration start = logs.front()->log.start;
    double longest = 0;
    for (const LogTimeline* log : logs) {
        longest = std::max(longest, in_milliseconds(std::max(log->statistics.longest, log->statistics.longest_gap())));
    }
    Chart chart(canvas, card, logs.front()->log.sampled ? "Sampled frame times" : "Frame times", seconds_of(logs),
                {0, 1.15 * longest, " ms"});
    if (!logs.front()->stutters.empty() || !logs.back()->stutters.empty()) {
        chart.add_key("stutters", palette::notice);
    }
    for (std::size_t i = 0; i < logs.size(); ++i) {
        const LogTimeline& log = *logs[i];
        if (log.log.has_display_times) {
            draw_log_series(chart, log, log.screen_gaps,
                            mix(logs.size() == 1 ? palette::muted : colour_of(logs, i), palette::card, 0.5F), start);
        }
    }
    if (logs.size() == 1 && logs[0]->log.has_display_times) {
        chart.add_key("gaps on screen", palette::muted);
    }
    for (std::size_t i = 0; i < logs.size(); ++i) {
        const LogTimeline& log = *logs[i];
        draw_log_series(chart, log, log.lengths, colour_of(logs, i), start);
        for (const Stutter& stutter : std::span(log.stutters).first(std::min(log.stutters.size(), most_marked))) {
            const Duration middle = std::midpoint(log.starts[stutter.longest.frame].count(),
                                                  log.starts[stutter.longest.frame + 1].count()) *
                                    1ns;
            chart.pointer(chart.place(in_seconds(start + middle), in_milliseconds(stutter.longest.length)) -
                              Point(0, 3),
                          7, palette::notice);
        }
    }
    if (logs.size() == 1) {
        mark_findings(chart, *logs[0]);
    } else {
        chart.add_key("after", palette::correct);
        chart.add_key("before", palette::naive);
    }
}

void draw_work(Canvas& canvas, Box card, const LogTimeline& log) {
    const double most = std::max(log.peak(log.cpu, 0ns, log.length()), log.peak(log.gpu, 0ns, log.length()));
    Chart chart(canvas, card, "Busy times", seconds_of({&log}), {0, most, " ms"});
    std::array series{std::tuple(&log.cpu, "CPU", palette::series(4)), std::tuple(&log.gpu, "GPU", palette::third)};
    // The usually shorter one goes in front.
    if (log.usual.gpu > log.usual.cpu) {
        std::swap(series[0], series[1]);
    }
    for (const auto& [values, name, colour] : series) {
        if (log.peak(*values, 0ns, log.length()) > 0) {
            draw_log_series(chart, log, *values, colour, log.log.start);
            chart.add_key(name, colour);
        }
    }
}

void draw_distribution(Canvas& canvas, Box card, const Logs& logs) {
    constexpr std::size_t bins = 50;
    const double most_ms =
        1.5 * in_milliseconds(std::max(logs.front()->statistics.p99(), logs.back()->statistics.p99()));
    const auto bin_of = [&](double ms) {
        return std::min(static_cast<std::size_t>(std::min(ms / most_ms, 1.0) * bins), bins - 1);
    };
    std::vector<std::array<double, bins>> shares(logs.size());
    double tallest = 0;
    for (std::size_t i = 0; i < logs.size(); ++i) {
        for (const LoggedFrame& frame : logs[i]->log.frames) {
            tallest = std::max(tallest, shares[i][bin_of(in_milliseconds(frame.length))] +=
                                        100 / static_cast<double>(logs[i]->steps.size()));
        }
    }
    Chart chart(canvas, card, "Share of frames", {0, most_ms, " ms"}, {0, tallest, "%"});
    chart.add_key("the last bar holds all longer", palette::muted);
    for (std::size_t i = 0; i < logs.size(); ++i) {
        for (double bin = 0; const double share : shares[i]) {
            chart.bar(most_ms * bin / bins, most_ms * (bin + 1) / bins, 0,
                      share > 0 ? std::max(share, tallest / 60) : 0, colour_of(logs, i));
            ++bin;
        }
    }
}

void draw_findings(Canvas& canvas, Box card, const Logs& logs) {
    const std::vector<Finding>& findings = logs.back()->findings;
    canvas.rect(card, palette::card, 8);
    canvas.text(card.at(0, 0) + Point(12, 8),
                fmt::format("{}{}", findings.empty() ? "No findings" : "Findings", logs.size() > 1 ? " after" : ""));
    const TextStyle style{.font = Font::small, .colour = palette::muted, .max_width = card.width - 24};
    const auto line = [&](std::size_t i, bool whole) {
        return fmt::format("{}. {}", i + 1, whole ? findings[i].text : findings[i].title);
    };
    float y = card.y + 32;
    for (std::size_t i = 0; i < findings.size(); ++i) {
        // Each later finding keeps a line for its title.
        const std::size_t lines =
            canvas.wrapped(line(i, true), Font::small, style.max_width).size() + findings.size() - i - 1;
        y += 2 + canvas.paragraph(
                     {card.x + 12, y},
                     line(i, y + (line_height(Font::small) + 2) * static_cast<float>(lines) < card.bottom()), style);
    }
}

} // namespace

void draw_log_series(const PlotArea& plot, const LogTimeline& log, const Peaks& series, Colour colour, Duration start) {
    const Duration pixel = std::max(from_seconds(plot.pixel()), 1ns);
    const Duration end = std::min(from_seconds(plot.across.most) - start, log.length());
    for (Duration from = std::max(from_seconds(plot.across.least) - start, 0ns); from < end;) {
        const Duration to = std::max(log.starts[log.frame_at(from) + 1], from + pixel);
        plot.bar(in_seconds(start + from), in_seconds(start + to), 0, log.peak(series, from, to), colour);
        from = to;
    }
}

void draw_log_chart(Canvas& canvas, Box area, const std::vector<NamedLog>& named) {
    const Logs logs = mapped(named, &NamedLog::timeline);
    if (logs.size() == 1 && (logs[0]->log.has_cpu || logs[0]->log.has_gpu)) {
        const float height = std::round(0.47F * area.height);
        draw_work(canvas, {area.x, area.bottom() - height, area.width, height}, *logs[0]);
        area.height -= height + 8;
    }
    draw_frame_times(canvas, area, logs);
}

Image narrow_chart_picture(Renderer& renderer, const std::vector<NamedLog>& named) {
    const gl::Target target({720, 720}, gl::Format::rgba8);
    target.clear(palette::backdrop.srgba());
    Canvas canvas(renderer, target, 2);
    draw_log_chart(canvas, canvas.bounds().inset(2, 2), named);
    canvas.flush();
    return read_picture(target);
}

Image log_chart_picture(Renderer& renderer, Size size, const std::vector<NamedLog>& named) {
    const Logs logs = mapped(named, &NamedLog::timeline);
    const gl::Target target(size, gl::Format::rgba8);
    target.clear(palette::backdrop.srgba());
    Canvas canvas(renderer, target, Canvas::overlay_scale(size, 1, {720, 560}));
    const Box bounds = canvas.bounds();
    float top = 12;
    for (std::size_t i = 0; i < logs.size(); ++i) {
        const LogTimeline& log = *logs[i];
        canvas.text(
            {24, top},
            fmt::format("{}{}{} · {:.1f} fps{}", Path(named[i].name).filename().string(),
                        log.log.process.empty() ? "" : " · ", log.log.process, log.statistics.mean.value,
                        log.log.sampled ? "" : fmt::format(" · 1% low {:.1f}", log.statistics.one_percent.mean.value)),
            {.colour = logs.size() == 1 ? palette::text : colour_of(logs, i), .max_width = bounds.width - 48});
        top += 28 + canvas.paragraph({24, top + 20}, log.verdict,
                                     {.colour = palette::muted, .max_width = bounds.width - 48});
    }
    const float left = 0.42F * (bounds.width - 32);
    draw_log_chart(canvas, {12, top, bounds.width - 24, bounds.height - top - 200}, named);
    draw_distribution(canvas, {12, bounds.height - 192, left, 180}, logs);
    draw_findings(canvas, {20 + left, bounds.height - 192, bounds.width - 32 - left, 180}, logs);
    canvas.flush();
    return read_picture(target);
}

} // namespace framelab::logs
