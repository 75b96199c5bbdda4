#pragma once

#include "engine/image/difference.hpp"
#include "engine/session/playback.hpp"
#include "engine/view/painter.hpp"
#include "window/compare_view.hpp"

namespace framelab {

/// Turns a session into the picture that the window shows: a run's own, or the two sides of Compare in one.
class Stage {
public:
    explicit Stage(Renderer& renderer) : renderer_(renderer) {}

    /// Pixels to a point of the screen, in steps of an eighth.
    float density = 1;

    /// Whether the picture on show is not that of this moment, or can still improve.
    [[nodiscard]] bool is_stale(const Playback& playback, Size area) const;
    /// Asks for a new picture, for a change that the session does not show, such as the pointer's place.
    void invalidate() { shown_.reset(); }
    /// Draws for an area of the window. The picture may be of another size, and is then scaled to fit.
    void paint(Playback& playback, Size area, Occasion occasion);

    /// What was painted last, if anything was.
    [[nodiscard]] const gl::Target* picture() const;
    /// The reading of that picture. A comparison has none, since each side shows its own figures.
    [[nodiscard]] const std::optional<Reading>& reading() const { return reading_; }
    /// Whether that is of this session's scene, and of as many sides.
    [[nodiscard]] bool shows(const Session& session) const {
        return sides_.size() == session.sides().size() &&
               sides_.front().painter.has_painted(session.edited().run().scene());
    }
    [[nodiscard]] bool shows_diagram() const { return !sides_.empty() && sides_.front().painter.shows_diagram(); }
    [[nodiscard]] Size area() const { return area_; }
    /// The view of the run that is being edited. It may drop the picture of a comparison that has been closed.
    [[nodiscard]] View& view(const Session& session);
    /// What draws Compare's sides.
    [[nodiscard]] CompareView& panes();
    [[nodiscard]] Renderer& renderer() const { return renderer_; }

private:
    /// All that a picture of a session, or of one side, depends on.
    struct Moment {
        std::uint64_t session = 0;
        Duration time{};
        bool moving = false;
        std::vector<Settings> settings{};
        std::vector<std::shared_ptr<const PictureFile>> pictures{};
        CompareLook look{};
        bool bare = false;
        double render_scale = 1;
        bool operator==(const Moment&) const = default;
    };
    struct SidePicture {
        explicit SidePicture(Renderer& renderer) : painter(renderer) {}

        Painter painter;
        std::optional<gl::Target> uploaded; ///< the picture file, if the side shows one
        std::vector<Figure> figures;
        std::optional<Image> pixels;
        std::optional<Moment> painted;

        [[nodiscard]] const gl::Target& target() const { return uploaded ? *uploaded : *painter.picture(); }
        [[nodiscard]] const Image& image();
    };

    [[nodiscard]] static Moment moment_of(const Playback& playback);
    void fit_sides(const Session& session);
    [[nodiscard]] bool is_preview() const;
    void paint_side(const Session& session, std::size_t side, Occasion occasion);
    void paint_comparison(const Session& session, Occasion occasion);
    [[nodiscard]] CompareView::Footer footer(const Session& session, bool still);

    Renderer& renderer_;
    std::deque<SidePicture> sides_;
    std::optional<CompareView> panes_;
    std::optional<Difference> measured_;
    std::optional<Moment> shown_;
    std::optional<Reading> reading_;
    Size area_{640, 480};
    float density_shown_ = 1;
};

} // namespace framelab
