// Where a run's frames come from.
#pragma once

#include "engine/core/cloned.hpp"
#include "engine/run/common_settings.hpp"
#include "engine/run/simulation.hpp"
#include "engine/run/trace.hpp"
#include "engine/timing/schedule.hpp"

namespace framelab {

/// A simulation as it was at a frame.
struct Snapshot {
    Frame frame;
    Cloned<Simulation> simulation;

    [[nodiscard]] Duration work() const { return simulation->work().value_or(0ns); }
};

/// Decides how long each frame of a run lasts. That is a schedule, at a rate or from a trace, or a simulated machine.
class FrameSource {
public:
    virtual ~FrameSource() = default;
    [[nodiscard]] virtual std::unique_ptr<FrameSource> clone() const = 0;

    /// Takes new settings, which `present` has already. False if they call for another source.
    [[nodiscard]] virtual bool configure(const Settings& settings, const Snapshot& present) = 0;

    /// How long the present frame is meant to last; next to nothing with no cap.
    [[nodiscard]] virtual Duration planned_length(const Snapshot& present) const = 0;
    [[nodiscard]] virtual bool is_hitch(const Frame& present) const = 0;
    /// Moves `present` to the next frame: after the planned length, or after one that a real clock measured.
    virtual void step(Snapshot& present, std::optional<Duration> measured) = 0;
    /// The rate that real frames have had of late, where that is less than was planned.
    [[nodiscard]] virtual std::optional<Hertz> rate_short_of_cap() const { return std::nullopt; }

    /// The simulated machine, if there is one.
    [[nodiscard]] virtual const Pipeline* pipeline() const { return nullptr; }
    /// An earlier frame that is still on the screen.
    [[nodiscard]] virtual Snapshot past(std::int64_t /*frame*/, const Snapshot& present) const { return present; }
    /// Adds to the simulation's readings.
    virtual void add_readings(Json& /*readings*/, const Frame& /*present*/) const {}
    [[nodiscard]] std::vector<std::string> notes() const {
        return trace_ ? trace_->notes(pipeline() != nullptr) : std::vector<std::string>();
    }
    virtual void archive(const Archive& state, const Frame& present) = 0;

    /// The trace that gives the frames, or the simulated machine's work; none without one.
    [[nodiscard]] const std::shared_ptr<const Trace>& trace() const { return trace_; }
    [[nodiscard]] bool trace_ends_at(const Frame& present) const { return schedule_.ends_at(present); }
    void hitch_now(Duration length) { schedule_.hitch_now(length); }

protected:
    FrameSource(const FrameOptions& options, std::shared_ptr<const Trace> trace) : trace_(std::move(trace)) {
        replan(options);
    }
    void replan(const FrameOptions& options);

    std::shared_ptr<const Trace> trace_;
    Schedule schedule_;
};

/// The source that the settings call for, which takes over at `present`.
[[nodiscard]] Cloned<FrameSource> make_frame_source(const Settings& settings, std::shared_ptr<const Trace> trace,
                                                    const Snapshot& present);

/// Frames at a rate, or those of a trace, with the hitches and the jitter of `options`.
[[nodiscard]] Schedule::Plan plan_of(const FrameOptions& options, Hertz rate,
                                     const std::shared_ptr<const Trace>& trace = {});

} // namespace framelab
