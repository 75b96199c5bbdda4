#pragma once

#include "engine/core/time.hpp"
#include "engine/render/chart.hpp"

namespace framelab {

/// One row of the timeline: seconds across, and a value up, with its scale in the margin at the left.
class Lane : public PlotArea {
public:
    using Legend = std::vector<std::pair<std::string, Colour>>;

    Lane(Canvas& on, Box place, const Axis& seconds);

    /// Sets the scale up to round numbers that hold these two.
    void scale(double least, double most, std::string unit);
    /// A title and what the colours mean, as far as there is room.
    void caption(const std::string& title, const Legend& legend) const;
    /// A mark that stands on the lane's floor, clear of its caption.
    void point_at(Duration time, Colour colour) const;

private:
    Box whole_; ///< with the room above the plot for the caption, where it is tall enough to have any
};

/// One of `count` rows that share a box.
[[nodiscard]] Box row_of(Box all, std::size_t index, std::size_t count);

/// A number in a few characters, such as "12.5k".
[[nodiscard]] std::string short_figure(double value);

} // namespace framelab
