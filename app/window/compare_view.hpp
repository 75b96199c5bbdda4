#pragma once

#include "render/canvas.hpp"
#include "scenes/scene.hpp"

#include <functional>
#include <optional>

namespace framelab {

/// Shows two pictures of one size together, under one zoom and pan.
class CompareView {
public:
    enum class Mode { side_by_side, wipe, flip, difference };

    struct Picture {
        const gl::Target& target;
        const std::function<const Image&()> pixels; ///< asked for only when needed
        std::string caption;
        bool has_alpha = false;
    };

    Mode mode = Mode::side_by_side;
    float gain = 4;
    bool swapped = false; ///< while the flip key is held

    /// The size at which a run fills its part of `area`.
    [[nodiscard]] Size picture_size(Size area) const;
    const gl::Target& paint(Renderer& renderer, Size area, const Picture& a, const Picture& b,
                            const std::string& footer);
    [[nodiscard]] const gl::Target& painted() const { return target_.value(); }
    void handle(const Input& input);
    void reset_view();

private:
    /// A part of the view, and where in the view the picture's corner lands for it.
    struct Pane {
        Rect clip;
        glm::vec2 corner;
    };

    [[nodiscard]] float scale() const;
    /// In a tall area, "side by side" is one above the other.
    [[nodiscard]] bool is_stacked(Size area) const { return mode == Mode::side_by_side && area.height > area.width; }
    [[nodiscard]] Rect frame_in(Size area, int side) const;
    [[nodiscard]] Rect frame_of(int side) const { return frame_in(area_, side); }
    [[nodiscard]] Pane pane_of(int side) const;
    void draw_pane(Renderer& renderer, const Pane& pane, const gl::Texture& texture, bool has_alpha) const;
    void draw_values(Canvas& canvas, const Pane& pane, const Image& shown,
                     const std::function<Pixel(int, int)>& value) const;

    std::optional<gl::Target> target_;
    Size area_{1, 1};
    Size picture_{1, 1};
    float zoom_ = 1;
    glm::vec2 centre_{0.5F}; ///< the share of the picture that lies in the middle of a pane
    float wipe_ = 0.5;
    bool dragging_wipe_ = false;
};

} // namespace framelab
