#include "modules/timecode/ltc.hpp"

#include <algorithm>
#include <numeric>

namespace framelab::timecode {

FrameNumber Recording::frames() const {
    return std::accumulate(stretches.begin(), stretches.end(), FrameNumber{0},
                           [](FrameNumber sum, const Stretch& stretch) { return sum + stretch.count; });
}

std::optional<FrameNumber> RecordedSource::read(Duration clock) const {
    const std::vector<Recording::Stretch>& stretches = recording_->stretches;
    const Duration time = stretches.front().start + scaled(recording_->measured.period(), phase_) + clock;
    const auto stretch = std::partition_point(stretches.begin(), stretches.end(),
                                              [&](const Recording::Stretch& s) { return s.end <= time; });
    if (stretch == stretches.end() || time < stretch->start) {
        return std::nullopt;
    }
    const double share = in_seconds(time - stretch->start) / in_seconds(stretch->end - stretch->start);
    return (stretch->first + static_cast<FrameNumber>(share * static_cast<double>(stretch->count))) %
           rate().frames_per_day();
}

} // namespace framelab::timecode
