#include "engine/timing/monitor.hpp"

#include <cmath>

namespace framelab {

bool Monitor::shows_evenly(Duration frame) const {
    const double refreshes = refresh ? in_seconds(frame) * refresh->value : 0;
    return std::abs(refreshes - std::round(refreshes)) < 0.005 * refreshes;
}

Hertz Monitor::smooth_cap() const {
    const double rate = refresh.value_or(Hertz{60}).value;
    const double refreshes = std::max(std::floor(rate / 60), 1.0);
    const double above = rate / refreshes;
    const double below = rate / (refreshes + 1);
    // 143.86 Hz is as good as a tie too.
    return {std::round(1000 * (above - 60 <= 60 - below + 0.5 ? above : below)) / 1000};
}

std::optional<Hertz> refresh_rate_from_whole(int reported) {
    if (reported < 23 || reported > 1000) {
        return std::nullopt;
    }
    const bool is_ntsc = (reported + 1) % 24 == 0 || (reported + 1) % 30 == 0;
    return Hertz{is_ntsc ? std::round((reported + 1) / 1.001 * 100) / 100 : reported};
}

} // namespace framelab
