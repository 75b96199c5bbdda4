#include "modules/timecode/source.hpp"

#include <algorithm>
#include <cmath>

namespace framelab::timecode {

std::optional<FrameNumber> SimulatedSource::read(Duration clock) const {
    for (const Episode& dropout : options_.dropouts) {
        if (clock >= dropout.at && clock < dropout.at + dropout.length) {
            return std::nullopt;
        }
    }
    Duration played = clock;
    for (const Episode& stop : options_.stops) {
        played -= std::clamp(clock - stop.at, 0ns, stop.length);
    }
    // One nanosecond more, because a frame's time may have been rounded down to just before a boundary.
    const double position =
        options_.phase + in_seconds(played + 1ns) * options_.rate.fps().value * (1 + options_.drift_ppm / 1e6);
    FrameNumber frame = options_.start + static_cast<FrameNumber>(std::floor(position));
    for (const Jump& jump : options_.jumps) {
        frame += clock >= jump.at ? jump.frames : 0;
    }
    return options_.rate.unwrapped(frame, options_.rate.frames_per_day() / 2);
}

} // namespace framelab::timecode
