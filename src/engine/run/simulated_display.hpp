#pragma once

#include "engine/run/frame_source.hpp"

namespace framelab {

/// Frames that a simulated machine sets. Its screen shows them late, so it keeps a copy of the simulation from a little
/// while ago, to step forward to any frame that is still in view.
class SimulatedDisplay final : public FrameSource {
public:
    SimulatedDisplay(const Settings& settings, std::shared_ptr<const Trace> trace, const Snapshot& present);

    [[nodiscard]] std::unique_ptr<FrameSource> clone() const override {
        return std::make_unique<SimulatedDisplay>(*this);
    }
    bool configure(const Settings& settings, const Snapshot& present) override;
    [[nodiscard]] Duration planned_length(const Snapshot& present) const override {
        return pipeline_.next_start() - present.frame.time;
    }
    [[nodiscard]] bool is_hitch(const Frame& /*present*/) const override { return schedule_.added_a_hitch(); }
    void step(Snapshot& present, std::optional<Duration> measured) override;
    [[nodiscard]] const Pipeline* pipeline() const override { return &pipeline_; }
    [[nodiscard]] Snapshot past(std::int64_t frame, const Snapshot& /*present*/) const override { return at(frame); }
    void add_readings(Json& readings, const Frame& present) const override;
    void archive(const Archive& state, const Frame& present) override;

private:
    [[nodiscard]] Work take_work(const Snapshot& present);
    [[nodiscard]] Snapshot at(std::int64_t frame) const;
    [[nodiscard]] std::int64_t oldest_in_view() const;

    Work given_work_; ///< of each frame, unless a trace gives it
    Pipeline pipeline_;
    Snapshot older_; ///< no later than the oldest frame in view
    Snapshot newer_;
};

} // namespace framelab
