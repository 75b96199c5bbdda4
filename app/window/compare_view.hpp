#pragma once

#include "engine/session/session.hpp"
#include "engine/view/view.hpp"

#include <functional>
#include <optional>

namespace framelab {

/// Shows two pictures of one size together, under one zoom and pan.
class CompareView {
public:
    using Mode = CompareMode;

    struct Picture {
        const gl::Target& target;
        const std::function<const Image&()> pixels; ///< asked for only when needed; none while it moves
        std::string caption;
        std::vector<Figure> figures;
        bool has_alpha = false;
    };
    struct Footer {
        std::string text;
        bool is_secondary = false;
    };

    CompareLook look;
    bool swapped = false; ///< while the flip key is held

    explicit CompareView(Renderer& renderer);

    /// The size at which a run fills its part of `area`, in rows or in columns as suits the shape of its subject.
    [[nodiscard]] Size picture_size(Size area, const PictureOptions& options, Size subject_shape) const;
    void paint(Size area, const PictureOptions& options, const Picture& a, const Picture& b, const Footer& footer);
    [[nodiscard]] const gl::Target* painted() const { return target_ ? &*target_ : nullptr; }
    /// Pans, zooms or moves the wipe, in `look`.
    void handle(const Input& input);

private:
    /// A part of the view, and where in the view the picture's corner lands for it.
    struct Pane {
        Rect clip;
        glm::vec2 corner;
    };

    [[nodiscard]] float scale() const;
    [[nodiscard]] Rect frame_in(Size area, float canvas_scale, bool stacked, int side) const;
    [[nodiscard]] Rect frame_of(int side) const { return frame_in(area_, canvas_scale_, stacked_, side); }
    /// Whether "side by side" shows pictures of this shape larger with one above the other.
    [[nodiscard]] bool stacks(Size area, float canvas_scale, Size picture) const;
    [[nodiscard]] Pane pane_of(int side) const;
    /// With a picture to `subtract`, it shows their difference as heat.
    void draw_pane(const Pane& pane, const Picture& picture, const Picture* subtract) const;
    void draw_values(Canvas& canvas, const Pane& pane, const Picture& picture, const Picture* subtract) const;

    Renderer& renderer_;
    const gl::Program& magnify_;
    float canvas_scale_ = 1;
    bool stacked_ = false;

    std::optional<gl::Target> target_;
    Size area_{1, 1};
    Size picture_{1, 1};
    bool dragging_wipe_ = false;
};

} // namespace framelab
