#include "window/timeline/time_axis.hpp"

namespace framelab {

void TimeAxis::follow(TimeRange whole, Duration present, bool may_move, bool grows) {
    room_ = std::max<Duration>(whole.to - whole.from, grows ? usual_span : 1us);
    const Duration span = std::min(span_, room_);
    Duration from = shown_.from;
    if (present != std::exchange(last_present_, present) && may_move) {
        // With a margin ahead, where there is anything ahead to see.
        const Duration margin = std::min(span / 8, whole.to - present);
        from = present < from ? present - span / 8 : std::max(from, present + margin - span);
    }
    from = std::clamp(from, whole.from, std::max(whole.from, whole.to - span));
    shown_ = {from, from + span};
}

void TimeAxis::zoom(double factor, double share, TimeRange whole) {
    const Duration under = std::min(time_at(share), whole.to);
    const Duration span = std::max<Duration>(scaled(shown_.to - shown_.from, factor), 5ms);
    // Once it shows the whole run, it goes on doing so.
    span_ = span >= room_ ? Duration::max() : span;
    shown_.from = under - scaled(span, share);
    shown_.to = shown_.from + span;
}

} // namespace framelab
