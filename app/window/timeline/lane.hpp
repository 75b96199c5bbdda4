#pragma once

#include "window/gui/gui.hpp"
#include "window/timeline/time_axis.hpp"

namespace framelab {

/// One row of the timeline: time across, and a value up, with its scale in the margin at the left.
class Lane {
public:
    using Legend = std::vector<std::pair<std::string, Colour>>;

    Lane(ImVec2 low, ImVec2 high, const TimeAxis& axis);
    Lane(const Lane&) = delete;
    Lane& operator=(const Lane&) = delete;
    ~Lane() { list.PopClipRect(); }

    /// Sets the scale to round numbers that hold these two.
    void scale(double least, double most, std::string_view unit);
    /// A title and what the colours mean, as far as there is room.
    void caption(const std::string& title, const Legend& legend) const;

    [[nodiscard]] float x_of(Duration time) const;
    [[nodiscard]] float y_of(double value) const;
    [[nodiscard]] int columns() const { return static_cast<int>(high_.x - low_.x); }
    [[nodiscard]] Duration time_of_column(int column) const {
        return axis_.time_at(static_cast<double>(column) / columns());
    }
    [[nodiscard]] TimeRange shown() const { return axis_.shown(); }
    /// A mark that stands on the lane's floor, clear of its caption.
    void point_at(Duration time, Colour colour) const;
    [[nodiscard]] float floor() const { return high_.y; }
    /// Covers at least one pixel across.
    void bar(Duration from, Duration to, double bottom, double top, Colour colour) const;

    ImDrawList& list = *ImGui::GetWindowDrawList();

private:
    /// Then there is no room above the bars, and the caption stands on them.
    [[nodiscard]] bool is_low() const { return high_.y - low_.y < ui(36); }
    ImVec2 low_;
    ImVec2 high_;
    const TimeAxis& axis_;
    double least_ = 0;
    double most_ = 1;
};

/// A bar for each frame, as tall as it was long, with where its time went and the marks of what happened in it.
void draw_frames(Lane& lane, const Journal& journal, const std::string& title);
/// The scene's own plot.
void draw_plot(Lane& lane, const Journal& journal);
/// What hovering says of a frame.
[[nodiscard]] std::string describe_frame(const Journal& journal, std::int64_t frame);

} // namespace framelab
