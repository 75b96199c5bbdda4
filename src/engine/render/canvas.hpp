// Drawing shapes and text in two dimensions.
#pragma once

#include "engine/render/colour.hpp"
#include "engine/render/renderer.hpp"

#include <memory>
#include <string>

namespace framelab {

using Point = glm::vec2;

/// A rectangle on a canvas.
struct Box {
    float x = 0;
    float y = 0;
    float width = 0;
    float height = 0;

    [[nodiscard]] float right() const { return x + width; }
    [[nodiscard]] float bottom() const { return y + height; }
    /// The point at shares of the width and the height.
    [[nodiscard]] Point at(float across, float down) const { return {x + across * width, y + down * height}; }
    [[nodiscard]] bool holds(Point point) const {
        return point.x >= x && point.x < right() && point.y >= y && point.y < bottom();
    }
    [[nodiscard]] Box inset(float dx, float dy) const { return {x + dx, y + dy, width - 2 * dx, height - 2 * dy}; }
};

enum class Align { left, centre, right };

struct TextStyle {
    Font font = Font::body;
    Colour colour = palette::text;
    Align align = Align::left;
    float max_width = 1e9F; ///< longer text is cut, and ends in dots
};

/// Smooth 2D shapes and text over a surface, the same in the window and in a file.
class Canvas {
public:
    /// The scale at which an overlay suits a picture, times `text_scale` as far as that leaves a canvas of `least`
    /// units.
    [[nodiscard]] static float overlay_scale(Size picture, float text_scale = 1, Point least = {640, 480},
                                             float density = 1);

    /// One unit is `scale` pixels.
    Canvas(Renderer& renderer, const gl::Surface& target, float scale, Theme theme = Theme::dark);
    Canvas(const Canvas&) = delete;
    Canvas& operator=(const Canvas&) = delete;
    ~Canvas();

    [[nodiscard]] Box bounds() const;
    [[nodiscard]] float scale() const { return scale_; }

    /// The pixels that what has been drawn may have touched.
    [[nodiscard]] Rect extent() const { return extent_.within(target_.size()); }

    /// Fills the whole surface, at once.
    void clear(Colour colour) { target_.clear(colour.in(theme_).srgba()); }
    void rect(Box box, Colour colour, float rounding = 0);
    void gradient(Box box, Colour top, Colour bottom);
    void line(Point from, Point to, Colour colour, float thickness = 1);
    void polyline(std::span<const Point> points, Colour colour, float thickness = 1, bool closed = false);
    /// Convex, with its corners in either order.
    void polygon(std::vector<Point> corners, Colour colour);
    void disc(Point centre, float radius, Colour colour);
    void ring(Point centre, float radius, Colour colour, float thickness = 1);
    /// The backing for a group of labels.
    void card(Box box);

    /// `anchor` is on the top of the line. Gives the text's width.
    float text(Point anchor, std::string_view words, const TextStyle& style = {});
    [[nodiscard]] float text_width(std::string_view words, Font font);
    /// Breaks `words` into lines of at most `width`.
    [[nodiscard]] std::vector<std::string> wrapped(std::string_view words, Font font, float width);
    /// Text in as many lines as it needs of `style.max_width`. Gives their height.
    float paragraph(Point anchor, std::string_view words, const TextStyle& style);
    /// Text on a small card of its own, kept inside the canvas.
    void tag(Point anchor, std::string_view words, const TextStyle& style = {});

    /// Draws what has been added. Nothing shows until then.
    void flush();

private:
    struct Shapes;
    [[nodiscard]] Shapes& shapes();
    [[nodiscard]] const GlyphAtlas& glyphs();

    [[nodiscard]] std::uint32_t ink(Colour colour) const { return colour.in(theme_).packed(); }

    Renderer& renderer_;
    const gl::Surface& target_;
    float scale_;
    Theme theme_;
    Rect extent_;
    std::shared_ptr<const GlyphAtlas> glyphs_;
    std::unique_ptr<Shapes> shapes_;
};

} // namespace framelab
