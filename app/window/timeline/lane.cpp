#include "window/timeline/lane.hpp"

#include "core/text.hpp"

#include <fmt/format.h>

namespace framelab {
namespace {

constexpr Colour asleep{0x4a5878, 0xb4c0d6};
constexpr Colour on_cpu = palette::correct;
constexpr Colour on_gpu = palette::third;
constexpr Colour for_vsync = palette::series(4);

std::string short_figure(double value) {
    const double size = std::abs(value);
    return size >= 1e6   ? fmt::format("{:.3g}M", value / 1e6)
           : size >= 1e4 ? fmt::format("{:.3g}k", value / 1e3)
                         : fmt::format("{:.4g}", std::round(value * 1e4) / 1e4 + 0.0);
}

Duration length_of(const Journal& journal, std::int64_t frame) {
    return frame < journal.latest() ? journal.entry(frame + 1).time - journal.entry(frame).time : 0ns;
}

/// Calls `visit(first, end)` for each frame in view, or where frames are narrower than a pixel, for those of each
/// pixel.
template <typename Visit>
void for_each_column(const Lane& lane, const Journal& journal, const Visit& visit) {
    const std::int64_t last = std::min(journal.frame_at(lane.shown().to) + 1, journal.latest());
    for (std::int64_t first = journal.frame_at(lane.shown().from), end = 0; first <= last; first = end) {
        const float column = std::floor(lane.x_of(journal.entry(first).time));
        for (end = first + 1; end <= last && lane.x_of(journal.entry(end).time) < column + 1;) {
            ++end;
        }
        visit(first, end);
    }
}

void draw_marks(const Lane& lane, const Journal::Entry& marks) {
    const float x = lane.x_of(marks.time);
    const float y = lane.floor();
    if (marks.edited) {
        lane.list.AddRectFilled({x - ui(1), y - ui(6)}, {x + ui(1), y}, ink(palette::text));
    }
    if (marks.hitch) {
        lane.point_at(marks.time, palette::notice);
    }
    if (marks.saved) {
        lane.list.AddCircleFilled({x, y - ui(4)}, ui(3.5), ink(palette::naive));
    }
}

} // namespace

Lane::Lane(ImVec2 low, ImVec2 high, const TimeAxis& axis) : low_(low), high_(high), axis_(axis) {
    list.AddRectFilled(low, high, ink(palette::backdrop));
    list.PushClipRect(low, high, true);
}

void Lane::scale(double least, double most, std::string_view unit) {
    const double step = round_step(std::max(most - least, 1e-3), 4);
    std::tie(least_, most_) = rounded_outward(least, most, step);
    list.PopClipRect();
    for (const double value : {least_, most_}) {
        const std::string text = short_figure(value) + (value == most_ ? std::string(unit) : "");
        const ImVec2 size = ImGui::CalcTextSize(text.c_str());
        if (high_.y - low_.y > (value == most_ ? 0.8F : 2) * size.y) {
            const float y = value == least_
                                ? high_.y - size.y
                                : std::max(low_.y, std::min(y_of(value) - size.y / 2, high_.y - 2 * size.y));
            list.AddText({low_.x - size.x - ui(4), std::round(y)}, ink(palette::muted), text.c_str());
        }
    }
    list.PushClipRect(low_, high_, true);
    list.AddRectFilled({low_.x, std::round(y_of(most_))}, {high_.x, std::round(y_of(most_)) + 1},
                       ink(palette::line.faded(0.6F)));
}

void Lane::caption(const std::string& title, const Legend& legend) const {
    if (high_.y - low_.y < ui(20)) {
        return;
    }
    float left = low_.x + ui(8);
    Legend parts = legend;
    parts.insert(parts.begin(), {title, palette::muted});
    for (const auto& [text, colour] : parts) {
        const float width = ImGui::CalcTextSize(text.c_str()).x;
        if (left + width < high_.x) {
            if (is_low() && !text.empty()) {
                list.AddRectFilled({left - ui(5), low_.y}, {left + width + ui(5), low_.y + std::floor(ui(14))},
                                   ink(palette::backdrop));
            }
            list.AddText({left, low_.y}, ink(colour), text.c_str());
        }
        left += width + ui(10);
    }
}

float Lane::x_of(Duration time) const {
    return low_.x + static_cast<float>(std::clamp(axis_.share_of(time), -10.0, 10.0)) * (high_.x - low_.x);
}

float Lane::y_of(double value) const {
    const float top = low_.y + (is_low() ? 0 : ui(15));
    return high_.y - 1 -
           static_cast<float>(std::clamp((value - least_) / (most_ - least_), 0.0, 1.0)) * (high_.y - 1 - top);
}

void Lane::point_at(Duration time, Colour colour) const {
    const float x = x_of(time);
    for (const auto& [size, fill] : {std::pair(ui(6.5), palette::backdrop), {ui(5), colour}}) {
        list.AddTriangleFilled({x, high_.y - 1.7F * size}, {x + size, high_.y}, {x - size, high_.y}, ink(fill));
    }
}

void Lane::bar(Duration from, Duration to, double bottom, double top, Colour colour) const {
    const float left = std::floor(x_of(from));
    const float width = std::floor(x_of(to)) - left;
    list.AddRectFilled({left, std::round(y_of(top))},
                       {left + std::max(width > 3 ? width - 1 : width, 1.0F), std::round(y_of(bottom))}, ink(colour));
}

void draw_frames(Lane& lane, const Journal& journal, const std::string& title) {
    struct FrameColumn {
        Journal::Entry marks;
        Duration end{};
        Duration longest{};
    };
    std::vector<FrameColumn> columns;
    Duration longest = 1ms;
    bool any_vsync = false;
    for_each_column(lane, journal, [&](std::int64_t first, std::int64_t end) {
        FrameColumn column{journal.entry(first), journal.entry(end - 1).time + length_of(journal, end - 1)};
        for (std::int64_t frame = first; frame < end; ++frame) {
            const Journal::Entry& entry = journal.entry(frame);
            column.marks = {column.marks.time, entry.cost.cpu > column.marks.cost.cpu ? entry.cost : column.marks.cost,
                            column.marks.hitch || entry.hitch, column.marks.edited || entry.edited,
                            column.marks.saved || entry.saved};
            column.longest = std::max(column.longest, length_of(journal, frame));
        }
        longest = std::max(longest, column.longest);
        any_vsync = any_vsync || column.marks.cost.vsync.count() > 0;
        columns.push_back(column);
    });
    lane.scale(0, in_milliseconds(longest) * 0.98, " ms");

    bool any_cost = false;
    for (const auto& [marks, end, length] : columns) {
        lane.bar(marks.time, end, 0, in_milliseconds(length), marks.hitch ? palette::notice : asleep);
        double below = 0;
        for (const auto& [part, colour] :
             {std::pair(marks.cost.cpu, on_cpu), {marks.cost.gpu, on_gpu}, {marks.cost.vsync, for_vsync}}) {
            const double above = std::min(below + part.count(), in_milliseconds(length));
            if (above > below) {
                lane.bar(marks.time, end, std::exchange(below, above), above, colour);
                any_cost = true;
            }
        }
    }
    Lane::Legend legend{{"CPU", on_cpu}, {"GPU", on_gpu}, {"vsync wait", for_vsync}};
    legend.resize(any_vsync ? 3 : any_cost ? 2 : 0);
    lane.caption(title, legend);
    for (const FrameColumn& column : columns) {
        draw_marks(lane, column.marks);
    }
}

void draw_plot(Lane& lane, const Journal& journal) {
    const Plot& plot = journal.run().scene().plot;
    std::vector<std::vector<std::pair<Duration, float>>> lines(plot.lines.size());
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
        for (const auto& [time, value] : lines[line]) {
            lane.list.PathLineTo({lane.x_of(time), lane.y_of(value) - 0.5F});
        }
        imgui::stroke_path(lane.list, ink(colour), ui(1.5), false);
    }
    lane.caption(plot.title, legend);
}

std::string describe_frame(const Journal& journal, std::int64_t frame) {
    const Journal::Entry& entry = journal.entry(frame);
    std::string text = fmt::format("Frame {} at {:.3f} s", with_commas(frame), in_seconds(entry.time));
    if (const Duration length = length_of(journal, frame); length > 0ns) {
        text += fmt::format("\n{:.2f} ms, as at {:.4g} fps", in_milliseconds(length), 1 / in_seconds(length));
    }
    if (const FrameCost& cost = entry.cost; cost.cpu.count() > 0) {
        text += fmt::format("\nCPU {:.1f} ms · GPU {:.1f} ms · vsync wait {:.1f} ms", cost.cpu.count(),
                            cost.gpu.count(), cost.vsync.count());
    }
    const Plot& plot = journal.run().scene().plot;
    for (std::size_t line = 0; line < plot.lines.size(); ++line) {
        text += fmt::format("{}{} {}", line == 0 ? "\n" : " · ", plot.lines[line],
                            short_figure(std::round(journal.plotted(frame, line) * 100) / 100));
    }
    return text + (entry.hitch ? "\nA hitch" : "") + (entry.edited ? "\nA setting was changed" : "") +
           (entry.saved ? "\nA screenshot was saved" : "");
}

} // namespace framelab
