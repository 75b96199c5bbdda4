#include "demo/spheres/track_marks.hpp"

#include "demo/spheres/captions.hpp"

#include <fmt/format.h>

#include <numbers>

namespace framelab::spheres {
namespace {

/// From a lane's middle to its edge.
constexpr float half_lane = 150;

/// A lane's colour, to be seen against the scene in either theme.
Colour tint_of(std::size_t lane) {
    return mix(palette::series(lane).in(Theme::dark), Colour{0xffffff}, 0.3F);
}

/// Draws on a canvas by places on the stage.
class TrackMarks {
public:
    TrackMarks(const Run& run, Canvas& canvas)
        : spheres_(simulation_of<Spheres>(run)), camera_(camera_of(run)), centres_(centres_of(spheres_, camera_)),
          canvas_(canvas) {}

    void draw_frames() const {
        // The original's marks are a part of its scene.
        for (const Sprite& mark : camera_.is_trackside() ? frame_marks(spheres_, camera_) : std::vector<Sprite>()) {
            if (!is_hidden(mark.centre + mark.up) && !is_hidden(mark.centre - mark.up)) {
                canvas_.line(at(mark.centre - mark.up), at(mark.centre + mark.up),
                             tint_of(mark.centre.z > 0 ? 0 : 1).faded(mark.colour.a),
                             2 * mark.across.x * scale_at(mark.centre));
            }
        }
    }

    /// The path of a sphere's centre in its last jump, and its apex under a line at the exact one.
    void draw_arc(std::size_t lane, Duration now) const {
        const Arc& arc = spheres_.both().at(lane)->arc;
        if (!arc.is_shown(now)) {
            return;
        }
        const auto place = [&](glm::dvec2 point) {
            return camera_.on_stage(point.x, sphere_height + point.y, lanes.at(lane));
        };
        for (std::size_t i = 1; i < arc.points.size(); ++i) {
            const glm::vec3 from = place(arc.points[i - 1]);
            const glm::vec3 to = place(arc.points[i]);
            if (std::abs(to.x - from.x) < lap_length / 2) {
                canvas_.line(at(from), at(to), tint_of(lane), 1.5F);
            }
            canvas_.disc(at(to), 2, tint_of(lane));
        }
        const auto [lowest, top] = std::ranges::minmax(arc.points, {}, [](glm::dvec2 point) { return point.y; });
        if (lowest.y < -1) {
            canvas_.tag(at(place(lowest)) + Point(-6, -8), "overshoot",
                        {.font = Font::small, .colour = palette::notice, .align = Align::right});
        }
        if (arc.points.back().y < top.y) {
            const Point exact = at(place({top.x, exact_apex}));
            for (int dash = -4; dash < 4; ++dash) {
                canvas_.rect({exact.x + 10 * static_cast<float>(dash) + 2, exact.y - 1, 6, 1.5F}, tint_of(lane));
            }
            canvas_.tag(at(place({top.x, arc.apex})) + Point(0, 9), fmt::format("{:.4g} of {:g}", arc.apex, exact_apex),
                        {.font = Font::small, .colour = palette::series(lane), .align = Align::centre});
        }
    }

    void draw_lost_presses() const {
        const Colour colour = palette::notice.in(Theme::dark);
        for (const Presses::Lost& lost : spheres_.presses().lost_lately) {
            const Point cross = at(camera_.on_stage(lost.x, camera_.ground_level(), lanes[1] - half_lane / 2));
            canvas_.line(cross - Point(6, 6), cross + Point(6, 6), colour, 3);
            canvas_.line(cross - Point(6, -6), cross + Point(6, -6), colour, 3);
            if (&lost == &spheres_.presses().lost_lately.back()) {
                canvas_.tag(cross - Point(0, 29), "press lost",
                            {.font = Font::small, .colour = palette::notice, .align = Align::centre});
            }
        }
    }

    /// On the edge of blue's lane, under a pointer at where it is drawn.
    void draw_ticks(const FixedTimestep<Body>& loop) const {
        const auto on_edge = [&](double distance) {
            const auto ahead = static_cast<float>(distance - spheres_.blue().distance);
            const Point edge = at({centres_[1].x + ahead, camera_.ground_level(), lanes[1] - half_lane});
            return Point(edge.x, std::min(edge.y, canvas_.bounds().height - footer_height - 18));
        };
        const Point previous = on_edge(loop.previous.distance);
        const Point current = on_edge(loop.current.distance);
        const Point drawn = on_edge(spheres_.blue().distance);
        canvas_.polygon({drawn, drawn + Point(-6, -11), drawn + Point(6, -11)}, tint_of(1));
        canvas_.polyline(std::array{previous + Point(0, 20), previous, current, current + Point(0, 20)},
                         Colour{0xffffff}, 2);
        canvas_.tag(previous + Point(-3, 3), "prev", {.font = Font::small, .align = Align::right});
        canvas_.tag(current + Point(3, 3), "x", {.font = Font::small});
    }

    /// A dashed outline where a sphere should be. It passes behind the other sphere, if that is nearer.
    void draw_ghost(std::size_t lane, double due_x, float labels_from) const {
        const glm::vec3 ghost = camera_.on_stage(due_x, centres_.at(lane).y, lanes.at(lane));
        const float gap = std::abs(ghost.x - centres_.at(lane).x);
        if (gap < 0.5F) {
            return;
        }
        const glm::vec3 sight = glm::normalize(ghost - camera_.eye());
        const glm::vec3 side = glm::normalize(glm::cross(sight, camera_.rays()[1]));
        const glm::vec3 up = glm::cross(side, sight);
        constexpr int dashes = 24;
        const auto on_outline = [&](float dash) {
            const float angle = dash * 2 * std::numbers::pi_v<float> / dashes;
            return ghost + sphere_radius * (std::cos(angle) * side + std::sin(angle) * up);
        };
        for (int i = 0; i < dashes; ++i) {
            if (const auto dash = static_cast<float>(i);
                !camera_.hides(centres_.at(1 - lane), on_outline(dash + 0.25F))) {
                canvas_.line(at(on_outline(dash)), at(on_outline(dash + 0.55F)), tint_of(lane), 1.5F);
            }
        }
        // The other sphere is often just in front, so the label points down at the outline from above.
        const glm::vec3 top = ghost + sphere_radius * up * glm::sign(up.y);
        const Point tip = at(top) - Point(0, 2);
        if (gap > 1.7F * sphere_radius && tip.y - 27 > labels_from && canvas_.bounds().holds(tip) &&
            !is_hidden(top + glm::vec3(0, 15 / scale_at(top), 0))) {
            canvas_.polygon({tip, tip + Point(-5, -7), tip + Point(5, -7)}, tint_of(lane));
            canvas_.tag(tip - Point(0, 27), lane == 0 ? "red should be here" : "blue should be here",
                        {.font = Font::small, .colour = palette::series(lane), .align = Align::centre});
        }
    }

private:
    [[nodiscard]] Point at(glm::vec3 place) const { return Point(camera_.project(place)) / canvas_.scale(); }
    [[nodiscard]] float scale_at(glm::vec3 place) const { return camera_.project(place).z / canvas_.scale(); }
    [[nodiscard]] bool is_hidden(glm::vec3 place) const {
        return camera_.hides(centres_[0], place) || camera_.hides(centres_[1], place);
    }

    const Spheres& spheres_;
    Camera camera_;
    std::array<glm::vec3, 2> centres_;
    Canvas& canvas_;
};

} // namespace

std::vector<Sprite> frame_marks(const Spheres& spheres, const Camera& camera) {
    std::vector<Sprite> sprites;
    const bool is_low = camera.is_trackside(); // and so sees the ground foreshortened
    for (std::size_t lane = 0; lane < lanes.size(); ++lane) {
        const Sphere& sphere = *spheres.both().at(lane);
        for (std::size_t age = std::min(sphere.marks.size(), Sphere::marks_kept) + 1; age-- > 0;) {
            const double x = age == 0 ? sphere.x : sphere.marks[sphere.marks.size() - age];
            const float freshness = 1 - static_cast<float>(age) / (Sphere::marks_kept + 1);
            sprites.push_back(
                {.centre = camera.on_stage(x, camera.ground_level(), lanes.at(lane) - (is_low ? 80.0F : 110.0F)),
                 .across = {1.6F, 0, 0},
                 .up = {0, 0, is_low ? 42 : 12},
                 .colour = palette::series(lane).faded(freshness).srgba()});
        }
    }
    return sprites;
}

void draw_traces(const Run& run, Canvas& canvas) {
    const TrackMarks marks(run, canvas);
    marks.draw_frames();
    marks.draw_arc(0, run.frame().time);
    marks.draw_arc(1, run.frame().time);
    marks.draw_lost_presses();
}

void draw_guides(const Run& run, Canvas& canvas, float labels_from) {
    const auto& spheres = simulation_of<Spheres>(run);
    const TrackMarks marks(run, canvas);
    const double due_x = on_time_when_seen(run).x;
    marks.draw_ghost(0, due_x, labels_from);
    marks.draw_ghost(1, due_x, labels_from);
    if (spheres.policy().has_ticks() && spheres.loop() != nullptr) {
        marks.draw_ticks(spheres.loop()->loop);
    }
}

void draw_plumb_lines(const Run& run, Canvas& canvas, Box rows) {
    const Camera camera = camera_of(run);
    for (std::size_t i = 0; const glm::vec3 centre : centres_of(simulation_of<Spheres>(run), camera)) {
        canvas.rect({camera.project(centre).x / canvas.scale() - 1, rows.y, 2, rows.height},
                    palette::series(i++).in(Theme::dark));
    }
}

} // namespace framelab::spheres
