#include "logs/causes.hpp"

#include "timing/percentile.hpp"

namespace framelab {

Causes::Causes(const FrameLog& log) {
    for (const auto time : {&LoggedFrame::length, &LoggedFrame::cpu, &LoggedFrame::gpu, &LoggedFrame::in_present}) {
        std::vector<Duration> all(log.frames.size());
        std::transform(log.frames.begin(), log.frames.end(), all.begin(), std::mem_fn(time));
        usual_.*time = median(std::move(all));
    }
    const Duration most_of_frame = scaled(usual_.length, 0.85);
    if (usual_.gpu >= most_of_frame) {
        bound_ = Bound::gpu;
    } else if (usual_.cpu >= most_of_frame) {
        bound_ = Bound::cpu;
    } else if (log.has_cpu && log.has_gpu) {
        bound_ = Bound::wait;
    }
}

Cause Causes::of(const FrameLog& log, const Stutter& stutter) const {
    // Work that is queued holds up a later frame, so the frames just before count too.
    const auto excess = [&](Duration LoggedFrame::*time) {
        Duration most{};
        for (std::size_t back = 0; back <= std::min<std::size_t>(stutter.longest_frame, 2); ++back) {
            most = std::max(most, log.frames[stutter.longest_frame - back].*time - usual_.*time);
        }
        return most;
    };
    const Duration enough = (stutter.longest - usual_.length) / 2;
    const Duration cpu = excess(&LoggedFrame::cpu);
    const Duration gpu = excess(&LoggedFrame::gpu);
    if (std::max(cpu, gpu) > std::max(enough, 0ns)) {
        return cpu > gpu ? Cause::cpu : Cause::gpu;
    }
    return excess(&LoggedFrame::in_present) > std::max(enough, 0ns) ? Cause::present : Cause::unknown;
}

} // namespace framelab
