#pragma once

#include "engine/settings/settings.hpp"
#include "engine/timing/pipeline.hpp"

#include <numeric>

namespace framelab {

/// A trace is a recorded sequence of frames, which a run plays in place of a frame rate. A module reads it from a file.
class Trace {
public:
    using Milliseconds = std::chrono::duration<double, std::milli>;

    explicit Trace(std::vector<Duration> frame_steps) : steps(std::move(frame_steps)), starts(steps.size() + 1) {
        std::partial_sum(steps.begin(), steps.end(), starts.begin() + 1);
    }
    Trace(Trace&&) = default;
    virtual ~Trace() = default;

    [[nodiscard]] Duration length() const { return starts.back(); }
    /// The last frame that had begun by `time`.
    [[nodiscard]] std::size_t frame_at(Duration time) const {
        return std::upper_bound(starts.begin() + 1, starts.end() - 1, time) - starts.begin() - 1;
    }

    [[nodiscard]] virtual Hertz mean_rate() const = 0;
    /// What a frame asks of a simulated machine.
    [[nodiscard]] virtual Work work_at(std::size_t frame) const = 0;
    /// The settings of the simulated machine that is most like the recorded one. Empty if that is unknown.
    [[nodiscard]] virtual Assignments recorded_machine() const = 0;
    /// A frame's animation error, when the game steps by its raw delta.
    [[nodiscard]] virtual Milliseconds error_of(std::size_t frame) const = 0;
    [[nodiscard]] virtual Milliseconds largest_error(Duration from, Duration to) const = 0;
    /// The moments that are worth watching.
    [[nodiscard]] virtual std::vector<Duration> marks() const = 0;
    /// What the user should know when its frames are played, or when its work is run on a simulated machine.
    [[nodiscard]] virtual std::vector<std::string> notes(bool on_machine) const = 0;
    [[nodiscard]] virtual std::string describe_frame(std::size_t frame) const = 0;
    /// About how much memory it takes.
    [[nodiscard]] virtual std::size_t bytes() const = 0;

    std::vector<Duration> steps;  ///< the delta time of each frame
    std::vector<Duration> starts; ///< from 0, and one more for the end
};

} // namespace framelab
