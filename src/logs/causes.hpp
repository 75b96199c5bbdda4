#pragma once

#include "logs/statistics.hpp"

namespace framelab {

/// What sets a log's usual pace.
enum class Bound { cpu, gpu, wait, unknown };
constexpr std::array<std::string_view, 4> bound_names{"cpu", "gpu", "wait", "unknown"};
/// What held one frame up.
enum class Cause { cpu, gpu, present, unknown };
constexpr std::array<std::string_view, 4> cause_names{"cpu", "gpu", "present", "unknown"};

/// Claims only what a log's columns support.
class Causes {
public:
    explicit Causes(const FrameLog& log);

    [[nodiscard]] Bound bound() const { return bound_; }
    [[nodiscard]] Cause of(const FrameLog& log, const Stutter& stutter) const;
    /// The median of each of a frame's times.
    [[nodiscard]] const LoggedFrame& usual() const { return usual_; }

private:
    LoggedFrame usual_;
    Bound bound_ = Bound::unknown;
};

} // namespace framelab
