#include "engine/view/view.hpp"

#include "engine/timing/screen_figures.hpp"
#include "modules/display/lanes.hpp"
#include "modules/display/simulation.hpp"

#include <fmt/format.h>

namespace framelab::display {
namespace {

/// At full speed the lanes would be a blur, so in motion they hold still for this long at a time.
constexpr Duration lanes_hold = 500ms;
constexpr double slow_enough_to_follow = 0.25;

struct Layout {
    Box screen;
    Box sentence;
    Box lanes;

    explicit Layout(Box bounds) {
        const float words = bounds.width < 640 ? 58 : 46;
        const float room = bounds.height - 12 - footer_height - words;
        screen = {12, 12, bounds.width - 24, std::round(room - std::clamp(room * 0.5F, 124.0F, 230.0F))};
        sentence = {20, screen.bottom() + 5, bounds.width - 40, words - 5};
        lanes = {12, screen.bottom() + words, bounds.width - 24, room - screen.height - 2};
    }
};

/// Rows of the simulated screen, as shares of its height, and when the frame that they show read its input.
struct Band {
    float top;
    float bottom;
    std::int64_t frame;
    Duration time;
    bool below_a_tear = false;
};

/// The last whole refresh, and in slow motion, over its top, as much as has been scanned of the next.
std::vector<Band> bands_of(const Run& run, std::optional<float>& scan_line) {
    const Pipeline* pipeline = run.pipeline();
    if (pipeline == nullptr) {
        return {{0, 1, run.frame().index, run.frame().time}};
    }
    std::vector<Band> bands;
    const auto add = [&](Duration scan, float from, float to) {
        const std::vector<Strip> strips = pipeline->strips(scan, run.now());
        for (std::size_t i = 0; i < strips.size(); ++i) {
            const auto top = static_cast<float>(strips[i].top);
            const float bottom = i + 1 < strips.size() ? static_cast<float>(strips[i + 1].top) : 1;
            if (std::max(top, from) < std::min(bottom, to)) {
                bands.push_back({std::max(top, from), std::min(bottom, to), strips[i].frame,
                                 (*pipeline)[strips[i].frame].start, i > 0 && top >= from});
            }
        }
    };
    const Duration scan = pipeline->scan_by(run.now());
    if (const double scanned = in_seconds(run.now() - scan) * pipeline->machine().refresh.value;
        run.settings().as<PlayOptions>().playback < 1 && scanned < 1) {
        scan_line = static_cast<float>(scanned);
        add(scan, 0, *scan_line);
    }
    add(pipeline->whole_scan_by(run.now()), scan_line.value_or(0), 1);
    return bands;
}

/// The tower crosses the picture and comes round again.
Box tower_at(Box screen, double distance) {
    constexpr float width = 0.07F;
    return {screen.at(static_cast<float>(std::fmod(distance + 0.2, 1.0)) * (1 + width) - width, 0).x,
            screen.y + 0.1F * screen.height, width * screen.width, 0.8F * screen.height};
}

/// Upright things only, so that any band of them is a few rectangles.
void draw_band(Canvas& canvas, Box screen, const Band& band, double distance) {
    const auto fill = [&](Box box, Colour colour) {
        const Point low = glm::max(box.at(0, 0), screen.at(0, band.top));
        const Point high = glm::min(box.at(1, 1), screen.at(1, band.bottom));
        canvas.rect({low.x, low.y, high.x - low.x, high.y - low.y}, colour);
    };
    constexpr int shades = 12;
    for (int i = 0; i < shades; ++i) {
        const float share = static_cast<float>(i) / shades;
        fill({screen.x, screen.at(0, share).y, screen.width, screen.height / shades + 1},
             mix({0x16224a, 0xbcd3f5}, {0x3b3a78, 0xf3e6ee}, share));
    }
    constexpr int posts = 8;
    for (int post = -1; post < posts; ++post) {
        const float x = screen.at(static_cast<float>(post + std::fmod(distance * posts, 1.0)) / posts, 0).x;
        fill({x, screen.y, screen.width / 90, screen.height}, {0x7d8cc4, 0x6f80b4});
        fill({x + screen.width / posts / 2, screen.y, 1.5, screen.height}, {0x4c5690, 0xa3b0d6});
    }
    const Box tower = tower_at(screen, distance);
    fill(tower, {0xffd37a, 0xe08a12});
    for (int storey = 0; storey < 6; ++storey) {
        for (const float across : {0.2F, 0.58F}) {
            const Point corner = tower.at(across, (static_cast<float>(storey) + 0.5F) / 6.5F);
            fill({corner.x, corner.y, 0.22F * tower.width, tower.height / 13}, {0x8a5a1c, 0xfff2d6});
        }
    }
    fill({screen.x, screen.y, 7, screen.height}, colour_of(band.frame));
}

class DisplayView final : public View {
public:
    explicit DisplayView(Renderer& renderer) : renderer_(renderer) {}

    [[nodiscard]] bool shows_screen_itself() const override { return true; }
    [[nodiscard]] bool follows_pointer() const override { return true; }
    [[nodiscard]] Point least_canvas(const Run& /*run*/) const override { return {470, 330}; }

    void handle(const Run& run, const Input& input, Settings& /*settings*/) override {
        if (input.type != Input::Type::walk) {
            pointer_ = input.type == Input::Type::leave ? std::nullopt : std::optional(input.place / canvas_scale(run));
        }
    }

    void draw(const Run& run, const gl::Target& picture, Occasion occasion) override {
        const auto& panning = simulation_of<Panning>(run);
        Canvas canvas = canvas_for(run, renderer_, picture);
        canvas.clear(palette::backdrop);
        const Layout layout(canvas.bounds());
        const std::optional<Point> pointer = occasion.live ? pointer_ : std::nullopt;

        scan_line_.reset();
        bands_ = bands_of(run, scan_line_);
        for (const Band& band : bands_) {
            draw_band(canvas, layout.screen, band, panning.distance_at(band.time));
        }
        if (scan_line_) {
            canvas.rect({layout.screen.x, layout.screen.at(0, *scan_line_).y - 1, layout.screen.width, 2},
                        palette::exact);
        }
        if (pointer && layout.screen.holds(*pointer)) {
            draw_marker(canvas, layout.screen, run, *pointer);
        } else {
            trail_.clear();
        }
        const bool holds = occasion.moving && run.settings().as<PlayOptions>().playback > slow_enough_to_follow;
        if (const Pipeline* pipeline = run.pipeline()) {
            const Duration held = run.now() / lanes_hold * lanes_hold;
            lanes_end_ = holds && held > (*pipeline)[pipeline->first()].start ? held : run.now();
            draw_lanes(canvas, layout.lanes, *pipeline, lanes_end_, pointer);
        }
        canvas.flush();
    }

    [[nodiscard]] bool is_diagram() const override { return true; }
    [[nodiscard]] Reading reading(const Run& run, Occasion /*occasion*/) const override {
        const Pipeline* pipeline = run.pipeline();
        if (pipeline == nullptr) {
            return {"no screen", "none is simulated"};
        }
        const ScreenFigures seen = ScreenFigures::recent(*pipeline, lanes_end_);
        const std::string lag =
            seen.latency() ? fmt::format("lag {:.0f} ms", in_milliseconds(*seen.latency())) : "no frame yet";
        if (seen.tears().value > 0) {
            return {fmt::format("{:.0f} tears a second", seen.tears().value), lag};
        }
        if (const PresentConfig& machine = pipeline->machine();
            machine.present != PresentMode::vrr && seen.fps().value < 0.95 * machine.refresh.value) {
            return {fmt::format("{:.0f} fps shown", seen.fps().value),
                    fmt::format("on {:.5g} Hz; {}", machine.refresh.value, lag)};
        }
        return {lag, "mean, from input to the screen"};
    }
    [[nodiscard]] std::vector<Figure> figures(const Run& run, Occasion /*occasion*/) const override {
        if (run.pipeline() == nullptr) {
            return {};
        }
        return {{fmt::format("{:.1f} fps shown", ScreenFigures::recent(*run.pipeline(), run.now()).fps().value)}};
    }

    void annotate(const Run& run, Canvas& canvas, Occasion /*occasion*/) override {
        const Layout layout(canvas.bounds());
        const Box screen = layout.screen;
        // Where the tower is at the moment that the middle row was scanned.
        const Pipeline* pipeline = run.pipeline();
        const Duration scanned = pipeline == nullptr || scan_line_
                                     ? run.now()
                                     : pipeline->whole_scan_by(run.now()) + pipeline->machine().refresh.period() / 2;
        const Box ghost = tower_at(screen, simulation_of<Panning>(run).distance_at(std::max(scanned, 0ns)));
        const float left = std::max(ghost.x, screen.x);
        const float right = std::min(ghost.right(), screen.right() - 1);
        canvas.polyline(std::array{Point(left, ghost.y), Point(right, ghost.y), Point(right, ghost.bottom()),
                                   Point(left, ghost.bottom())},
                        palette::exact, 1.5, true);
        for (const Band& band : bands_) {
            if (const Point edge = screen.at(1, band.top); band.below_a_tear) {
                canvas.polygon({edge + Point(10, -5), edge, edge + Point(10, 5)}, palette::notice);
            }
        }

        const TextStyle sentence{.font = layout.sentence.width < 720 ? Font::small : Font::body,
                                 .max_width = layout.sentence.width};
        canvas.paragraph(layout.sentence.at(0, 0),
                         pipeline != nullptr ? explain(*pipeline, lanes_end_)
                                             : "No screen is simulated: choose one, or give --present.",
                         sentence);
        if (pipeline != nullptr) {
            const ScreenFigures seen = ScreenFigures::recent(*pipeline, lanes_end_);
            canvas.tag(screen.at(1, 0) + Point(-6, 6),
                       seen.latency() ? fmt::format("{:.1f} fps shown · mean lag {:.1f} ms · animation error {:.1f} ms",
                                                    seen.fps().value, in_milliseconds(*seen.latency()),
                                                    in_milliseconds(seen.animation_error()))
                                      : "no new frame shown",
                       {.font = Font::small, .align = Align::right});
        }
        draw_footer(run, canvas, "outline: where it truly is · lines: vblanks");
    }

private:
    /// Where the mouse was when the frame on screen read it.
    void draw_marker(Canvas& canvas, Box screen, const Run& run, Point pointer) {
        while (!trail_.empty() && trail_.back().first >= run.now()) {
            trail_.pop_back();
        }
        trail_.emplace_back(run.now(), pointer);
        while (trail_.size() > 2 && trail_[1].first < run.now() - Pipeline::memory) {
            trail_.pop_front();
        }
        const float row = (pointer.y - screen.y) / screen.height;
        const auto band =
            std::find_if(bands_.begin(), bands_.end() - 1, [&](const Band& each) { return row < each.bottom; });
        // The band was scanned a refresh ago, which is this window's delay and not the simulated machine's.
        const Duration read =
            band->time +
            (run.pipeline() != nullptr && !scan_line_ ? run.now() - run.pipeline()->whole_scan_by(run.now()) : 0ns);
        const auto later = std::partition_point(trail_.begin() + 1, trail_.end(),
                                                [&](const auto& sample) { return sample.first <= read; });
        Point place = std::prev(later)->second;
        if (const Duration before = std::prev(later)->first; later != trail_.end() && read > before) {
            place = glm::mix(place, later->second,
                             static_cast<float>(in_seconds(read - before) / in_seconds(later->first - before)));
        }
        canvas.line(place, pointer, palette::exact.faded(0.5F), 1.5);
        canvas.disc(place, 9, palette::backdrop);
        canvas.disc(place, 7, palette::third);
    }

    Renderer& renderer_;
    std::vector<Band> bands_;
    std::optional<float> scan_line_;
    Duration lanes_end_{};
    std::optional<Point> pointer_;
    std::deque<std::pair<Duration, Point>> trail_;
};

} // namespace

std::unique_ptr<View> make_view(Renderer& renderer) {
    return std::make_unique<DisplayView>(renderer);
}

} // namespace framelab::display
