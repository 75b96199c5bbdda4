#pragma once

#include "engine/ui/host.hpp"

#include <utility>
#include <vector>

namespace framelab {

/// Tells a finger that scrolls the panel from one that works a control. A slider jumps as soon as it is pressed, so the
/// press is held back until the finger has shown which it is.
class SwipeFilter {
public:
    /// The events for the controls to see in place of this one. `scale` is pixels to a unit.
    [[nodiscard]] std::vector<Event> filter(const Event& event, Rect panel, float scale);
    /// How many pixels the panel has been dragged down since this was last asked.
    [[nodiscard]] float take_scroll() { return std::exchange(scrolled_, 0); }

private:
    std::optional<Event> held_press_;
    std::optional<float> swiping_at_;
    float scrolled_ = 0;
};

} // namespace framelab
