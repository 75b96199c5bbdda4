#pragma once

#include "window/actions.hpp"
#include "window/timeline/lane.hpp"

namespace framelab {

/// The strip under the picture. Dragging in its lanes scrubs, dragging along its ruler loops, and the wheel zooms.
class Timeline {
public:
    void draw(Workspace& workspace, Actions& actions, Rect place);

private:
    void draw_ruler(ImVec2 low, ImVec2 high, bool has_hint) const;
    void draw_lanes(Workspace& workspace, ImVec2 low, ImVec2 high) const;
    void take_pointer(Workspace& workspace, Actions& actions, TimeRange whole, bool on_ruler);

    void play_log_from(Workspace& workspace, Actions& actions, Duration time) const;

    std::vector<const LogTimeline*> logs_; ///< if every run plays one, with no simulated screen to change its times
    TimeAxis axis_;
    std::optional<Duration> anchor_; ///< where a range is being dragged out from
    bool dragging_ = false;
};

} // namespace framelab
