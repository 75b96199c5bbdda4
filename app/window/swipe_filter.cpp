#include "window/swipe_filter.hpp"

#include <glm/common.hpp>

namespace framelab {

std::vector<Event> SwipeFilter::filter(const Event& event, Rect panel, float scale) {
    constexpr float slop = 8; // how far a finger may wander in a tap
    if (!event.is_touch) {
        return {event};
    }
    const bool lifts = event.type == Event::Type::pointer_up;
    if (event.type == Event::Type::pointer_down) {
        const glm::ivec2 inside = glm::ivec2(event.place) - glm::ivec2(panel.x, panel.y);
        if (inside.x >= 0 && inside.y >= 0 && inside.x < panel.width && inside.y < panel.height) {
            held_press_ = event;
            return {};
        }
    } else if (held_press_) {
        const glm::vec2 moved = glm::abs(event.place - held_press_->place);
        if (std::max(moved.x, moved.y) < slop * scale && !lifts) {
            return {};
        }
        const Event press = std::exchange(held_press_, {}).value();
        if (moved.y < std::max(moved.x, slop * scale)) {
            return {press, event};
        }
        swiping_at_ = press.place.y;
    }
    if (!swiping_at_) {
        return {event};
    }
    scrolled_ += event.place.y - *swiping_at_;
    swiping_at_ = lifts ? std::nullopt : std::optional(event.place.y);
    return {};
}

} // namespace framelab
