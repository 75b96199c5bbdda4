#include "modules/display/lanes.hpp"

#include "engine/core/text.hpp"
#include "engine/render/axis.hpp"
#include "engine/timing/screen_figures.hpp"

#include <fmt/format.h>

namespace framelab::display {
namespace {

enum Row : std::size_t { cpu, gpu, queue, screen };
constexpr std::array row_names{"CPU", "GPU", "queue", "screen"};

/// A stretch of one lane.
struct Span {
    std::int64_t frame;
    Row row;
    Duration from;
    Duration to;
    std::string_view wait{}; ///< what for, if it is one
    int level = 0;           ///< in the queue, where several frames may stand
};

std::vector<Span> spans_of(const Pipeline& pipeline, Duration from, Duration end) {
    std::vector<Span> spans;
    std::vector<Duration> levels_free_from;
    for (std::int64_t frame = pipeline.on_screen(from); frame <= pipeline.newest() && pipeline[frame].start < end;
         ++frame) {
        const Passage& own = pipeline[frame];
        const Passage* next = frame < pipeline.newest() ? &pipeline[frame + 1] : nullptr;
        const bool capped =
            next != nullptr ? next->held == Passage::Held::by_cap : pipeline.cap() && pipeline.next_start() > own.done;
        spans.push_back({frame, cpu, own.start, own.cpu_end()});
        spans.push_back({frame, cpu, own.cpu_end(), next != nullptr ? next->start : pipeline.next_start(),
                         capped ? "waits for the cap" : "waits for the GPU"});
        spans.push_back({frame, gpu, std::max(own.cpu_end(), frame > pipeline.first() ? pipeline[frame - 1].done : 0ns),
                         own.gpu_start(), "waits for a buffer"});
        spans.push_back({frame, gpu, own.gpu_start(), own.done});

        const Duration leaves = own.dropped && next != nullptr ? next->done : own.shown;
        auto level = std::find_if(levels_free_from.begin(), levels_free_from.end(),
                                  [&](Duration free) { return free <= own.done; });
        level = level == levels_free_from.end() ? levels_free_from.insert(level, leaves) : level;
        *level = leaves;
        spans.push_back({frame, queue, own.done, leaves, own.dropped ? "never shown" : "waits for the screen",
                         static_cast<int>(level - levels_free_from.begin())});

        std::int64_t successor = frame + 1;
        for (; successor <= pipeline.newest() && pipeline[successor].dropped; ++successor) {
        }
        if (!own.dropped) {
            spans.push_back(
                {frame, screen, own.shown, successor <= pipeline.newest() ? pipeline[successor].shown : end});
        }
    }
    for (Span& span : spans) {
        span.from = std::max(span.from, from);
        span.to = std::min(span.to, end);
    }
    std::erase_if(spans, [](const Span& span) { return span.to <= span.from; });
    return spans;
}

void hatch(Canvas& canvas, Box box, Colour colour) {
    constexpr float pitch = 6;
    for (int i = 0; static_cast<float>(i) * pitch < box.width + box.height; ++i) {
        const float along = static_cast<float>(i) * pitch;
        const float enters = std::max(along - box.width, 0.0F);
        const float leaves = std::min(along, box.height);
        canvas.line({box.x + along - enters - 0.5F, box.y + enters - 0.5F},
                    {box.x + along - leaves - 0.5F, box.y + leaves - 0.5F}, colour);
    }
}

class Lanes {
public:
    Lanes(Canvas& canvas, Box card, const Pipeline& pipeline, Duration end)
        : canvas_(canvas), pipeline_(pipeline), area_{card.x + 62, card.y + 24, card.width - 74, card.height - 46},
          end_(end) {
        // Whole refreshes, and enough of them for a frame's whole way, twice.
        const Hertz refresh = pipeline.machine().refresh;
        const Duration lag = ScreenFigures::recent(pipeline, end).latency().value_or(0ns);
        length_ =
            refresh.time_of(std::max<std::int64_t>(6, 2 * (refresh.count_by(std::min<Duration>(lag, 700ms)) + 1)));
        spans_ = spans_of(pipeline, end - length_, end);
        for (const Span& span : spans_) {
            levels_ = std::max(levels_, span.level + 1);
        }
    }

    [[nodiscard]] std::optional<std::int64_t> frame_under(Point pointer) const {
        const auto found =
            std::find_if(spans_.begin(), spans_.end(), [&](const Span& span) { return box_of(span).holds(pointer); });
        return found == spans_.end() ? std::nullopt : std::optional(found->frame);
    }

    void draw_axes() const {
        for (std::size_t row = 0; row < row_names.size(); ++row) {
            const Box lane = lane_of(static_cast<Row>(row));
            canvas_.rect(lane, palette::backdrop, 3);
            canvas_.text(lane.at(0, 0.5) - Point(8, 7), row_names[row], {.font = Font::small, .align = Align::right});
        }
        for (const double tick : Axis{0, in_milliseconds(length_)}.divided(area_.width / 80).ticks()) {
            canvas_.text(
                {x_of(end_ - from_milliseconds(tick)), area_.bottom() + 3},
                tick == 0 ? "now" : fmt::format("−{:g} ms", tick),
                {.font = Font::small, .colour = palette::muted, .align = tick == 0 ? Align::right : Align::centre});
        }
    }

    void draw_vblanks() const {
        for (Duration scan = pipeline_.scan_by(end_); scan > end_ - length_ && scan >= 0ns;
             scan = pipeline_.scan_by(scan - 1ns)) {
            canvas_.rect({x_of(scan), area_.y, 1, area_.height + 2}, palette::text.faded(0.45F));
        }
    }

    void draw_spans(std::optional<std::int64_t> lit) const {
        for (const Span& span : spans_) {
            const Box box = box_of(span);
            const float strength = !lit || span.frame == lit ? 1 : 0.3F;
            const Colour colour = colour_of(span.frame).faded(strength);
            if (span.wait.empty()) {
                canvas_.rect(box, colour, box.width > 6 ? 2 : 0);
                label(box, std::to_string(span.frame), palette::backdrop);
            } else {
                canvas_.rect(box, colour.faded(0.14F));
                hatch(canvas_, box, colour.faded(0.4F));
                const Colour words = palette::text.faded(strength);
                static_cast<void>(label(box, span.wait, words) ||
                                  label(box, span.wait.starts_with("waits") ? "waits" : "×", words));
            }
        }
    }

    /// From where a frame read its input to where it reached the screen.
    void follow(std::int64_t frame, bool in_detail) const {
        const Passage& own = pipeline_[frame];
        const float left = std::max(x_of(own.start), area_.x);
        const float right = std::max(std::min(x_of(own.shown), area_.right()), left);
        const float y = area_.y - 4;
        const Colour colour = colour_of(frame);
        canvas_.polyline(std::array{Point(left, lane_of(cpu).y), Point(left, y), Point(right, y),
                                    Point(right, lane_of(own.dropped ? queue : screen).y)},
                         colour, 1.5);
        const auto ms = [](Duration time) { return fmt::format("{:.1f}", in_milliseconds(time)); };
        std::string words = own.dropped
                                ? fmt::format("frame {} is never shown", frame)
                                : fmt::format("frame {}: {} ms from input to screen", frame, ms(own.shown - own.start));
        const std::string parts =
            fmt::format(" = CPU {} + wait {} + GPU {} + queue {}", ms(own.work.cpu),
                        ms(own.gpu_start() - own.cpu_end()), ms(own.work.gpu), ms(own.shown - own.done));
        words += in_detail && !own.dropped && canvas_.text_width(words + parts, Font::small) < area_.width ? parts : "";
        const float width = canvas_.text_width(words, Font::small);
        canvas_.text({std::max(std::min((left + right - width) / 2, area_.right() - width), area_.x), y - 17}, words,
                     {.font = Font::small, .colour = colour});
    }

private:
    [[nodiscard]] float x_of(Duration time) const {
        return area_.right() - area_.width * static_cast<float>(in_seconds(end_ - time) / in_seconds(length_));
    }

    /// The queue gets more room.
    [[nodiscard]] Box lane_of(Row row) const {
        constexpr std::array edges{0.0F, 0.21F, 0.42F, 0.79F, 1.0F};
        return {area_.x, area_.at(0, edges[row]).y + 1.5F, area_.width,
                area_.height * (edges[row + 1] - edges[row]) - 3};
    }

    [[nodiscard]] Box box_of(const Span& span) const {
        const Box lane = lane_of(span.row);
        const float pitch = span.row == queue ? (lane.height + 1) / static_cast<float>(levels_) : lane.height + 1;
        const float width = x_of(span.to) - x_of(span.from);
        return {x_of(span.from), lane.y + pitch * static_cast<float>(span.level), width > 4 ? width - 1 : width,
                pitch - 1};
    }

    bool label(Box box, std::string_view words, Colour colour) const {
        const bool fits = box.height >= 12 && canvas_.text_width(words, Font::small) + 6 < box.width;
        if (fits) {
            canvas_.text(box.at(0.5, 0.5) - Point(0, 7), words,
                         {.font = Font::small, .colour = colour, .align = Align::centre});
        }
        return fits;
    }

    Canvas& canvas_;
    const Pipeline& pipeline_;
    Box area_;
    Duration end_;
    Duration length_{};
    std::vector<Span> spans_;
    int levels_ = 1;
};

} // namespace

void draw_lanes(Canvas& canvas, Box card, const Pipeline& pipeline, Duration end, std::optional<Point> pointer) {
    canvas.rect(card, palette::card, 8);
    const Lanes lanes(canvas, card, pipeline, end);
    const std::optional<std::int64_t> hovered = pointer ? lanes.frame_under(*pointer) : std::nullopt;
    lanes.draw_axes();
    lanes.draw_vblanks();
    lanes.draw_spans(hovered);
    if (const std::int64_t newest = pipeline.on_screen(end - pipeline.machine().refresh.period() / 4);
        hovered || pipeline[newest].shown <= end) {
        lanes.follow(hovered.value_or(newest), hovered.has_value());
    }
}

} // namespace framelab::display
