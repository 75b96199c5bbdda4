#include "window/timeline/journal_lanes.hpp"

#include "engine/core/text.hpp"
#include "engine/platform/system.hpp"

#include <fmt/format.h>

namespace framelab {
namespace {

constexpr Colour asleep{0x4a5878, 0xb4c0d6};
constexpr Colour on_cpu = palette::correct;
constexpr Colour on_gpu = palette::third;
constexpr Colour for_vsync = palette::series(4);

/// A frame's length is its delta time, as in the picture and the CSV: the time since the frame before it.
Duration length_of(const Journal& journal, std::int64_t frame) {
    return frame > journal.first() ? journal.entry(frame).time - journal.entry(frame - 1).time : 0ns;
}

/// What happened in that time was noted with the frame before.
Journal::Entry leading_up_to(const Journal& journal, std::int64_t frame) {
    return frame > journal.first() ? journal.entry(frame - 1) : Journal::Entry{journal.entry(frame).time};
}

/// Calls `visit(first, end)` for each frame in view, or where frames are narrower than a pixel, for those of each
/// pixel.
template <typename Visit>
void for_each_column(const Lane& lane, const Journal& journal, const Visit& visit) {
    const auto column_of = [&](std::int64_t frame) {
        return std::floor(in_seconds(journal.entry(frame).time) / lane.pixel());
    };
    const std::int64_t last = journal.frame_covering(from_seconds(lane.across.most));
    for (std::int64_t first = journal.frame_at(from_seconds(lane.across.least)), end = 0; first <= last; first = end) {
        for (end = first + 1; end <= last && column_of(end) == column_of(first);) {
            ++end;
        }
        visit(first, end);
    }
}

void draw_marks(const Lane& lane, const Journal::Entry& marks) {
    const Point foot = lane.place(in_seconds(marks.time), lane.up.least);
    if (in_seconds(marks.time) < lane.across.least) {
        return;
    }
    if (marks.edited) {
        lane.canvas.rect({foot.x - 1, foot.y - 6, 2, 6}, palette::text);
    }
    if (marks.saved) {
        lane.canvas.disc(foot - Point(0, 4), 3.5, palette::naive);
    }
}

} // namespace

void draw_frames(Lane& lane, const Journal& journal, const std::string& title) {
    struct FrameColumn {
        Duration start{};
        Duration end{};
        Duration longest{};
        Journal::Entry marks{};
    };
    std::vector<FrameColumn> columns;
    Duration longest = 1ms;
    bool any_vsync = false;
    for_each_column(lane, journal, [&](std::int64_t first, std::int64_t end) {
        FrameColumn column{leading_up_to(journal, first).time, journal.entry(end - 1).time};
        for (std::int64_t frame = first; frame < end; ++frame) {
            const Journal::Entry& entry = journal.entry(frame);
            const Journal::Entry before = leading_up_to(journal, frame);
            column.marks = {column.end,
                            before.cost.cpu + before.cost.gpu > column.marks.cost.cpu + column.marks.cost.gpu
                                ? before.cost
                                : column.marks.cost,
                            column.marks.hitch || before.hitch, column.marks.edited || entry.edited,
                            column.marks.saved || entry.saved};
            column.longest = std::max(column.longest, length_of(journal, frame));
        }
        longest = std::max(longest, column.longest);
        any_vsync = any_vsync || column.marks.cost.vsync.count() > 0;
        columns.push_back(column);
    });
    lane.scale(0, in_milliseconds(longest) * 0.98, " ms");

    bool any_cost = false;
    for (const auto& [start, end, length, marks] : columns) {
        lane.bar(in_seconds(start), in_seconds(end), 0, in_milliseconds(length),
                 marks.hitch ? palette::notice : asleep);
        double below = 0;
        for (const auto& [part, colour] :
             {std::pair(marks.cost.cpu, on_cpu), {marks.cost.gpu, on_gpu}, {marks.cost.vsync, for_vsync}}) {
            const double above = std::min(below + part.count(), in_milliseconds(length));
            if (above > below) {
                lane.bar(in_seconds(start), in_seconds(end), std::exchange(below, above), above, colour);
                any_cost = true;
            }
        }
    }
    Lane::Legend legend{{"CPU", on_cpu}, {"GPU", on_gpu}, {"vsync wait", for_vsync}};
    legend.resize(any_vsync ? 3 : any_cost ? 2 : 0);
    if (any_cost && is_in_browser) {
        legend.erase(legend.begin() + 1); // WebGL cannot time the GPU.
    }
    lane.caption(title, legend);
    for (const FrameColumn& column : columns) {
        if (column.marks.hitch) {
            lane.point_at(column.start, palette::notice);
        }
        draw_marks(lane, column.marks);
    }
}

void draw_plot(Lane& lane, const Journal& journal, const std::string& side) {
    const Plot& plot = journal.run().scene().plot;
    std::vector<std::vector<std::pair<Duration, float>>> lines(plot.lines_shown(journal.run()));
    float least = 0;
    float most = 1;
    for_each_column(lane, journal, [&](std::int64_t first, std::int64_t end) {
        for (std::size_t line = 0; line < lines.size(); ++line) {
            std::int64_t furthest = first;
            for (std::int64_t frame = first; frame < end; ++frame) {
                furthest = std::abs(journal.plotted(frame, line)) > std::abs(journal.plotted(furthest, line))
                               ? frame
                               : furthest;
            }
            const float value = journal.plotted(furthest, line);
            lines[line].emplace_back(journal.entry(first).time, value);
            least = std::min(least, std::round(value * 100) / 100);
            most = std::max(most, value);
        }
    });
    lane.scale(least, least < -10 && most == 1 ? 0 : most, "");
    Lane::Legend legend;
    for (std::size_t line = 0; line < lines.size(); ++line) {
        const Colour colour = lines.size() == 1 ? palette::notice : palette::series(line);
        legend.emplace_back(lines.size() == 1 ? "" : plot.lines[line], colour);
        std::vector<Point> points;
        for (const auto& [time, value] : lines[line]) {
            points.push_back(lane.place(in_seconds(time), value));
        }
        lane.canvas.polyline(points, colour, 1.5);
    }
    lane.caption(side + plot.title, legend);
}

std::string describe_frame(const Journal& journal, std::int64_t frame) {
    const Journal::Entry& entry = journal.entry(frame);
    const Journal::Entry before = leading_up_to(journal, frame);
    std::string text = fmt::format("Frame {} at {:.3f} s", with_commas(frame), in_seconds(entry.time));
    if (const Duration length = length_of(journal, frame); length > 0ns) {
        text += fmt::format("\n{:.2f} ms since the frame before, as at {:.4g} fps", in_milliseconds(length),
                            1 / in_seconds(length));
    }
    if (const FrameCost& cost = before.cost; cost.cpu.count() > 0) {
        text += fmt::format("\nMaking frame {} took CPU {:.1f} ms · GPU {:.1f} ms · vsync wait {:.1f} ms",
                            with_commas(frame - 1), cost.cpu.count(), cost.gpu.count(), cost.vsync.count());
    }
    const Plot& plot = journal.run().scene().plot;
    for (std::size_t line = 0; line < plot.lines_shown(journal.run()); ++line) {
        text += fmt::format("{}{} {}", line == 0 ? "\n" : " · ", plot.lines[line],
                            short_figure(std::round(journal.plotted(frame, line) * 100) / 100));
    }
    return text + (before.hitch ? "\nA hitch" : "") + (entry.edited ? "\nA setting was changed" : "") +
           (entry.saved ? "\nA screenshot was saved" : "");
}

} // namespace framelab
