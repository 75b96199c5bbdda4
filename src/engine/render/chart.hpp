#pragma once

#include "engine/render/axis.hpp"
#include "engine/render/canvas.hpp"

namespace framelab {

/// A rectangle with a scale across and one up, for the charts in pictures and the lanes of the timeline.
struct PlotArea {
    Canvas& canvas;
    Box box;
    Axis across;
    Axis up;

    /// A value outside the scales lands on the edge.
    [[nodiscard]] Point place(double x, double y) const;
    /// How much of the scale across one pixel covers.
    [[nodiscard]] double pixel() const { return (across.most - across.least) / (box.width * canvas.scale()); }
    /// Covers at least one pixel across, and leaves one free between wide bars.
    void bar(double from, double to, double bottom, double top, Colour colour) const;
    /// A triangle whose tip points down at `tip`, or with a negative size, up.
    void pointer(Point tip, float size, Colour colour) const;
};

/// A card with a title and two labelled axes, to plot on.
class Chart : public PlotArea {
public:
    /// Widens the scale up to round numbers.
    Chart(Canvas& on, Box card, std::string_view title, const Axis& x, const Axis& y);

    /// Adds to the words at the top right, from the right.
    void add_key(std::string_view text, Colour colour);

private:
    Point key_end_;
    float title_end_;
};

} // namespace framelab
