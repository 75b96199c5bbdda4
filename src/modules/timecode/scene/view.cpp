#include "engine/view/view.hpp"

#include "modules/timecode/scene/simulation.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <memory>
#include <numbers>
#include <utility>

namespace framelab::timecode {
namespace {

constexpr std::array lane_colours{palette::naive, palette::correct, palette::third};
constexpr std::array lane_rules{"reads the source now", "reads the line at game time", "the same, and catches up"};
constexpr double seconds_shown = 3.5;
constexpr float heading_height = 34;

struct Layout {
    std::array<Box, 3> cards;
    Box plot;

    /// A low canvas has no room for the plot.
    explicit Layout(Box bounds) {
        const float room = bounds.height - heading_height - footer_height;
        const float pitch = room < 420 ? room / 3 : std::min(room * 0.24F, 150.0F);
        for (std::size_t i = 0; i < cards.size(); ++i) {
            cards[i] = {12, heading_height + pitch * static_cast<float>(i), bounds.width - 24, pitch - 6};
        }
        plot = {12, heading_height + 3 * pitch, bounds.width - 24, room - 3 * pitch - 2};
    }

    [[nodiscard]] Box track(std::size_t lane) const {
        return {cards[lane].x + 236, cards[lane].y + 12, cards[lane].width - 256, cards[lane].height - 62};
    }
    [[nodiscard]] Box strip(std::size_t lane) const {
        return {cards[lane].x + 226, cards[lane].bottom() - 36, cards[lane].width - 238, 26};
    }
};

/// The tracking data: a figure of eight that takes four seconds.
Point tracked_place(Box track, double frame, const Rate& rate) {
    const double angle = 2 * std::numbers::pi * std::fmod(frame / (4 * rate.labels_per_second()), 1.0);
    return track.at(static_cast<float>(0.5 + 0.5 * std::sin(angle)),
                    static_cast<float>(0.5 + 0.5 * std::sin(2 * angle)));
}

void draw_object(Canvas& canvas, Box track, const Lookups& lookups, std::size_t lane) {
    const Rate rate = lookups.rate();
    std::vector<Point> path;
    path.reserve(96);
    for (int i = 0; i < 96; ++i) {
        path.push_back(tracked_place(track, i * rate.labels_per_second() / 24.0, rate));
    }
    canvas.polyline(path, palette::line, 1, true);
    const Moment& now = lookups.history().back();
    FrameNumber drawn = 0;
    for (const Moment& moment : lookups.history()) {
        const auto age = static_cast<float>(in_seconds(now.clock - moment.clock) / 2);
        if (age >= 0 && age < 1 && moment.takes[lane].frame != std::exchange(drawn, moment.takes[lane].frame)) {
            canvas.disc(tracked_place(track, static_cast<double>(drawn), rate), 2.4F,
                        lane_colours[lane].faded(1 - age));
        }
    }
    const Point place =
        tracked_place(track, static_cast<double>(std::max(now.takes[lane].frame, lookups.oldest_buffered())), rate);
    canvas.disc(place, 7, lane_colours[lane]);
    canvas.ring(tracked_place(track, static_cast<double>(now.takes[0].frame), rate), 9.5, palette::exact.faded(0.6F),
                1.2F);
}

/// A cell for each frame of timecode up to the source's newest: filled if the lane showed it, crossed if it skipped it,
/// and split in two if it repeated it.
void draw_strip(Canvas& canvas, Box strip, const Lookups& lookups, std::size_t lane) {
    const FrameNumber count =
        std::min<FrameNumber>(std::lround(seconds_shown * lookups.rate().fps().value), std::lround(strip.width / 7));
    const Moment& now = lookups.history().back();
    const FrameNumber first = std::max(now.takes[0].frame, now.takes[2].frame) - count + 1;
    const float pitch = strip.width / static_cast<float>(count);
    const auto cell = [&](FrameNumber frame) {
        return Box{strip.x + static_cast<float>(frame - first) * pitch + 1, strip.y + 6, pitch - 2, strip.height - 12};
    };

    canvas.rect(strip, palette::backdrop, 2);
    for (FrameNumber frame = first; frame < first + count; ++frame) {
        for (const float y : {strip.y + 2, strip.bottom() - 4}) {
            canvas.rect({cell(frame).at(0.5, 0).x - 1, y, 2, 2}, palette::line);
        }
    }
    for (const Moment& moment : lookups.history()) {
        const Take& take = moment.takes[lane];
        for (FrameNumber lost = std::max(take.frame - take.skipped, first); lost < std::min(take.frame, first + count);
             ++lost) {
            canvas.line(cell(lost).at(0, 0.15F), cell(lost).at(1, 0.85F), palette::notice, 1.3F);
            canvas.line(cell(lost).at(1, 0.15F), cell(lost).at(0, 0.85F), palette::notice, 1.3F);
        }
        if (take.frame >= first && take.frame < first + count) {
            canvas.rect(cell(take.frame), take.repeated > 0 ? palette::exact : lane_colours[lane]);
            if (take.repeated > 0) {
                canvas.rect(cell(take.frame).inset(0, 5.5), palette::backdrop);
            }
        }
    }
}

void label_lane(Canvas& canvas, Box card, const Lookups& lookups, std::size_t lane) {
    const Take& take = lookups.history().back().takes[lane];
    const Point pen = card.at(0, 0.5) + Point(12, -42);
    const bool known = lookups.source_state() != Estimator::State::searching;
    canvas.text(pen, lane_titles[lane], {.font = Font::title, .colour = lane_colours[lane]});
    canvas.text(pen + Point(0, 19), lane_rules[lane], {.font = Font::small, .colour = palette::muted});
    // Each digit in a cell of one width, so that the label does not shake as it counts.
    Point digit = pen + Point(0, 35);
    for (const char c : known ? print_label(take.frame, lookups.rate()) : "--:--:--:--") {
        const float width = c == ':' || c == ';' ? 9 : 16.5F;
        canvas.text(digit + Point(width / 2, 0), std::string(1, c), {.font = Font::display, .align = Align::centre});
        digit.x += width;
    }
    const Tally& tally = lookups.tally(lane);
    canvas.text(pen + Point(0, 68),
                fmt::format("{} skipped · {} repeated · lag {:.1f}", tally.skipped, tally.repeated,
                            std::round(lookups.lag_frames(lane) * 10) / 10 + 0.0),
                {.font = Font::small,
                 .colour = tally.skipped + tally.repeated > 0 ? palette::notice : palette::muted,
                 .max_width = 208});
    if (take.frame < lookups.oldest_buffered()) {
        canvas.tag(card.at(1, 0) + Point(-8, 6),
                   fmt::format("past the buffer of {} frames: no data", lookups.buffer_frames()),
                   {.font = Font::small, .colour = palette::notice, .align = Align::right});
    }
}

void draw_plot(Canvas& canvas, Box card, const Lookups& lookups) {
    const Box area{card.x + 84, card.y + 22, card.width - 102, card.height - 44};
    const Moment& now = lookups.history().back();
    const double frames_shown = seconds_shown * lookups.rate().fps().value;
    const auto place = [&](Duration time, double frame) {
        return area.at(static_cast<float>(std::clamp(1 + in_seconds(time - now.clock) / seconds_shown, 0.0, 1.0)),
                       static_cast<float>(std::clamp((now.line - frame) / frames_shown, -0.1, 1.05)));
    };
    canvas.polyline(std::array{area.at(0, 0.2F), area.at(0, 1), area.at(1, 1)}, palette::line);
    for (int ago = 0; ago <= seconds_shown; ++ago) {
        const Point tick = place(now.clock - ago * 1s, now.line - ago * lookups.rate().fps().value);
        TextStyle style{.font = Font::small, .colour = palette::muted, .align = Align::centre};
        canvas.text({tick.x, area.bottom() + 3}, ago == 0 ? "now" : fmt::format("−{} s", ago), style);
        style.align = Align::right;
        canvas.text({area.x - 6, tick.y - 7},
                    tick.y < card.y + 54 ? "" : fmt::format("−{:.0f} frames", ago * lookups.rate().fps().value), style);
    }
    const Duration from = now.clock - from_seconds(seconds_shown);
    canvas.line(place(from, now.line - frames_shown), place(now.clock, now.line), palette::muted.faded(0.7F), 1);
    for (const Moment& moment : lookups.history()) {
        if (moment.heard && moment.clock >= from) {
            canvas.disc(place(moment.clock, static_cast<double>(moment.takes[0].frame) + 0.5), 1.8F, palette::text);
        }
    }
    for (std::size_t lane = 1; lane < lane_names.size(); ++lane) {
        const Point read = place(now.takes[lane].game_time, now.takes[lane].estimate);
        const Point foot(read.x, area.bottom() - 20 * static_cast<float>(lane));
        canvas.line(read, foot + Point(0, 14), lane_colours[lane].faded(0.6F), 1);
        canvas.ring(read, lane == 1 ? 5 : 7.5F, lane_colours[lane], 2);
        canvas.tag(foot - Point(3, 0), fmt::format("{} reads here", lane_titles[lane]),
                   {.font = Font::small, .colour = lane_colours[lane], .align = Align::right});
    }
    canvas.text(card.at(0, 0) + Point(12, 8), "Timecode against the clock: samples (dots) and the fitted line",
                {.font = Font::small, .colour = palette::muted});
    const bool locked = lookups.source_state() == Estimator::State::locked;
    canvas.text(card.at(0, 0) + Point(12, 26),
                fmt::format("source {} · rate {} · buffer {} frames", name_of(lookups.source_state()),
                            lookups.rate().name, lookups.buffer_frames()),
                {.colour = locked ? palette::text : palette::notice});
}

class TimecodeView final : public View {
public:
    explicit TimecodeView(Renderer& renderer) : renderer_(renderer) {}

    [[nodiscard]] Point least_canvas(const Run& /*run*/) const override { return {500, 370}; }

    void add_controls(const Run& run, Controls& controls, Settings& /*settings*/) const override {
        if (const Recording* recording = simulation_of<Lookups>(run).recording()) {
            controls.text(fmt::format("Channel {}: {} at {:+.0f} ppm, {} breaks", recording->channel,
                                      recording->rate.name, recording->drift_ppm(), recording->stretches.size() - 1));
        }
    }

    void draw(const Run& run, const gl::Target& picture, Occasion /*occasion*/) override {
        const auto& lookups = simulation_of<Lookups>(run);
        Canvas canvas = canvas_for(run, renderer_, picture);
        canvas.clear(palette::backdrop);
        const Layout layout(canvas.bounds());
        for (std::size_t lane = 0; lane < lane_names.size(); ++lane) {
            canvas.rect(layout.cards[lane], palette::card, 8);
            draw_object(canvas, layout.track(lane), lookups, lane);
            draw_strip(canvas, layout.strip(lane), lookups, lane);
        }
        canvas.flush();
    }

    [[nodiscard]] bool is_diagram() const override { return true; }
    [[nodiscard]] Reading reading(const Run& run, Occasion /*occasion*/) const override {
        const auto& lookups = simulation_of<Lookups>(run);
        const auto faults = [&](std::size_t lane) {
            return lookups.tally(lane).skipped + lookups.tally(lane).repeated;
        };
        return {fmt::format("{} against {}", faults(0), faults(1)), "frames skipped or repeated: red, blue"};
    }
    [[nodiscard]] std::vector<Figure> figures(const Run& run, Occasion /*occasion*/) const override {
        std::vector<Figure> all;
        for (std::size_t lane = 0; lane < lane_names.size(); ++lane) {
            all.push_back(
                {fmt::format("{} skipped", simulation_of<Lookups>(run).tally(lane).skipped), lane_colours[lane]});
        }
        return all;
    }

    void annotate(const Run& run, Canvas& canvas, Occasion /*occasion*/) override {
        const auto& lookups = simulation_of<Lookups>(run);
        const Box bounds = canvas.bounds();
        const Layout layout(bounds);
        for (std::size_t lane = 0; lane < lane_names.size(); ++lane) {
            label_lane(canvas, layout.cards[lane], lookups, lane);
        }
        canvas.text({20, 9}, "A studio camera flies a figure of eight; each lane looks it up by timecode",
                    {.font = bounds.width < 600 ? Font::small : Font::body, .max_width = bounds.width - 40});
        if (layout.plot.height > 0) {
            canvas.rect(layout.plot, palette::card, 8);
            draw_plot(canvas, layout.plot, lookups);
        }
        draw_footer(run, canvas, "ring: source · cross: skipped · split: repeated");
    }

private:
    Renderer& renderer_;
};

} // namespace

std::unique_ptr<View> make_view(Renderer& renderer) {
    return std::make_unique<TimecodeView>(renderer);
}

} // namespace framelab::timecode
