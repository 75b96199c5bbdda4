#include "modules/logs/diagnosis.hpp"

namespace framelab {

Diagnosis::Diagnosis(FrameLog read, std::optional<Hertz> refresh)
    : Evidence(std::move(read), refresh), findings(find_faults(*this)), verdict(verdict_on(*this, findings)),
      cures(*this, findings) {}

LogTimeline::LogTimeline(Diagnosis diagnosis)
    : Diagnosis(std::move(diagnosis)), starts{0ns}, errors_ms(log.frames.size()) {
    steps.reserve(log.frames.size());
    starts.reserve(log.frames.size() + 1);
    for (const LoggedFrame& frame : log.frames) {
        steps.push_back(frame.step);
        starts.push_back(starts.back() + frame.step);
    }
    const auto peaks_of = [&](Duration LoggedFrame::*time) {
        std::vector<float> values(log.frames.size());
        std::transform(log.frames.begin(), log.frames.end(), values.begin(),
                       [&](const LoggedFrame& frame) { return static_cast<float>(in_milliseconds(frame.*time)); });
        return Peaks(std::move(values));
    };
    lengths = peaks_of(&LoggedFrame::length);
    screen_gaps = peaks_of(&LoggedFrame::longest_gap);
    cpu = peaks_of(&LoggedFrame::cpu);
    gpu = peaks_of(&LoggedFrame::gpu);

    std::vector<float> sizes(log.frames.size());
    replay(log, {}, [&](std::size_t frame, Duration error) {
        errors_ms[frame] = static_cast<float>(in_milliseconds(error));
        sizes[frame] = std::abs(errors_ms[frame]);
    });
    error_sizes = Peaks(std::move(sizes));
}

std::size_t LogTimeline::frame_at(Duration time) const {
    return std::upper_bound(starts.begin() + 1, starts.end() - 1, time) - starts.begin() - 1;
}

float LogTimeline::peak(const Peaks& series, Duration from, Duration to) const {
    return from < length() && to > 0ns ? series.of(frame_at(from), frame_at(to - 1ns) + 1) : 0;
}

} // namespace framelab
