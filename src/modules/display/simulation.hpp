#pragma once

#include "modules/display/scene.hpp"

namespace framelab::display {

/// A picture that moves evenly by delta time, so that all that is wrong with it is the screen's doing.
class Panning final : public CopyableSimulation<Panning> {
public:
    void configure(const Settings& settings) override { speed_ = settings.as<Options>().speed; }
    void step(const Frame& frame) override { time_ = frame.time; }
    [[nodiscard]] Json readings() const override;
    /// It follows from the time alone.
    void archive(const Archive& /*state*/, const Frame& frame) override { step(frame); }

    /// How far it has panned, in widths of the picture.
    [[nodiscard]] double distance_at(Duration time) const { return speed_ * in_seconds(time); }

private:
    double speed_ = 0;
    Duration time_{};
};

} // namespace framelab::display
