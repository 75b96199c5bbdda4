#pragma once

#include "window/actions.hpp"
#include "window/timeline/journal_lanes.hpp"
#include "window/timeline/time_axis.hpp"

namespace framelab {

/// The strip under the picture. Dragging in its lanes scrubs, dragging along its ruler loops, and the wheel zooms.
class Timeline {
public:
    explicit Timeline(Actions& actions) : actions_(actions), workspace_(actions.workspace) {}

    void draw(Rect place, bool is_short_of_time);

private:
    void draw_markers(const PlotArea& ruler, Box lanes, std::optional<TimeRange> range, Duration present) const;
    void draw_ruler(const PlotArea& ruler) const;
    void draw_lanes(Canvas& canvas, Box box, const Axis& seconds) const;
    void take_pointer(TimeRange whole, bool on_ruler);
    void play_trace_from(Duration time) const;

    Actions& actions_;
    Workspace& workspace_;
    std::optional<gl::Target> picture_;
    Duration drawn_at_{};
    std::vector<const Trace*> traces_; ///< if every run plays one, with no simulated screen to change its times
    TimeAxis axis_;
    std::optional<Duration> anchor_; ///< where a range is being dragged out from
    bool dragging_ = false;
};

} // namespace framelab
