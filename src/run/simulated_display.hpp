#pragma once

#include "core/cloned.hpp"
#include "run/simulation.hpp"
#include "timing/pipeline.hpp"

namespace framelab {

/// A run's simulated machine, and the way back to each frame that its screen may still show: a copy of the simulation
/// from a little while ago, to step forward again.
class SimulatedDisplay {
public:
    SimulatedDisplay(Pipeline pipeline, const Simulation& simulation, const Frame& frame);

    [[nodiscard]] const Pipeline& pipeline() const { return pipeline_; }
    /// After the simulation has stepped to `frame`.
    void enter(Work work, const Simulation& simulation, const Frame& frame);
    /// After the simulation has been given these settings.
    void configure(const Settings& settings, std::optional<Hertz> cap, const Simulation& simulation,
                   const Frame& frame);

    /// A simulation as it was at a frame.
    struct Snapshot {
        Frame frame;
        Cloned<Simulation> simulation;
    };
    [[nodiscard]] Snapshot at(std::int64_t frame) const;

    [[nodiscard]] Json state() const;
    void restore(const Json& state, const Frame& frame);

private:
    [[nodiscard]] std::int64_t oldest_in_view() const;

    Pipeline pipeline_;
    Snapshot older_; ///< no later than the oldest frame in view
    Snapshot newer_;
};

} // namespace framelab
