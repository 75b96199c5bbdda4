#pragma once

#include "engine/session/session.hpp"

namespace framelab {

/// Which part of a run's time the timeline shows: the last seconds, until the wheel says otherwise.
class TimeAxis {
public:
    /// Settles on a range within `whole` that keeps the present in view, or starts one from the left.
    void follow(TimeRange whole, Duration present, bool may_move, bool grows = true);
    /// Keeps the moment at `share` of the width where it is.
    void zoom(double factor, double share, TimeRange whole);
    void show_all() { span_ = Duration::max(); }

    [[nodiscard]] TimeRange shown() const { return shown_; }
    [[nodiscard]] double share_of(Duration time) const {
        return in_seconds(time - shown_.from) / in_seconds(shown_.to - shown_.from);
    }
    [[nodiscard]] Duration time_at(double share) const { return shown_.from + scaled(shown_.to - shown_.from, share); }

private:
    static constexpr Duration usual_span = 8s;

    Duration span_ = usual_span; ///< as wanted, which may be more than there is
    TimeRange shown_{0s, usual_span};
    Duration last_present_{};
    Duration room_ = usual_span; ///< all there is, or for a run that has just begun, room to grow into
};

} // namespace framelab
