#pragma once

#include "logs/causes.hpp"
#include "timing/pipeline.hpp"

namespace framelab {

/// What a frame asks of a simulated machine. Without the GPU's busy time, the whole frame counts as that.
[[nodiscard]] inline Work work_of(const FrameLog& log, const LoggedFrame& frame) {
    return log.has_cpu && log.has_gpu ? Work{frame.cpu, frame.gpu} : Work{0ns, frame.length};
}

/// A log's own work, run through another machine.
struct Trial {
    std::string name{};
    Machine machine{};
    std::optional<Hertz> cap{};
    Hertz fps{};
    Duration latency{};
    Duration animation_error{};
    bool smoothest = false;
    bool quickest = false;

    /// Each flag's name and value, for the display scene.
    [[nodiscard]] std::vector<std::pair<std::string, std::string>> settings() const;
};

/// What decides the cures that are worth trying.
struct Workload {
    Workload(const FrameLog& log, const Causes& causes);

    bool overlaps = false; ///< the CPU works on one frame while the GPU draws the last
    Hertz sustained{};     ///< what 99 frames in 100 could keep
};

/// Not yet run, so without their figures.
[[nodiscard]] std::vector<Trial> cures_for(const Workload& workload, Hertz refresh);
[[nodiscard]] std::vector<Trial> try_cures(const FrameLog& log, const Workload& workload, Hertz refresh);

} // namespace framelab
