#pragma once

#include "engine/render/chart.hpp"
#include "engine/run/journal.hpp"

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

/// A bar for each frame, which ends at its time and is as tall as its delta time, with where that time went.
void draw_frames(Lane& lane, const Journal& journal, const std::string& title);
/// The scene's own plot.
void draw_plot(Lane& lane, const Journal& journal, const std::string& side);
/// What hovering says of a frame.
[[nodiscard]] std::string describe_frame(const Journal& journal, std::int64_t frame);

} // namespace framelab
