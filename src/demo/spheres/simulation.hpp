// What moves in `spheres`: red by a step per frame, and blue by delta time.
#pragma once

#include "demo/dof/focus_control.hpp"
#include "demo/spheres/sphere.hpp"
#include "engine/timing/stepper.hpp"

namespace framelab::spheres {

class Spheres final : public CopyableSimulation<Spheres> {
public:
    void step(const Frame& frame) override;
    void configure(const Settings& settings) override;
    [[nodiscard]] Json readings() const override;
    [[nodiscard]] std::vector<double> plotted() const override { return {lead_of(red_), lead_of(blue_)}; }
    void archive(const Archive& state, const Frame& frame) override;
    [[nodiscard]] std::optional<double> present_value(const Setting& row) const override {
        return focus_.present_value(row);
    }

    [[nodiscard]] const Sphere& red() const { return red_; }
    [[nodiscard]] const Sphere& blue() const { return blue_; }
    /// Where an exact clock would put both.
    [[nodiscard]] const Sphere& exact() const { return exact_; }
    /// How far it is ahead of there, since the spheres were last lined up.
    [[nodiscard]] double lead_of(const Sphere& sphere) const { return sphere.since_line_up() - exact_.since_line_up(); }
    /// A sphere's speed in the last frame alone, in units a second.
    [[nodiscard]] double speed_of(const Sphere& sphere) const {
        return frame_length_ > 0ns ? sphere.last_step / in_seconds(frame_length_) : 0;
    }
    /// The speed that the step was tuned for.
    [[nodiscard]] double intended_speed() const { return options_.speed * focus_.options.expected_rate.value; }
    /// Red's, then blue's.
    [[nodiscard]] std::array<glm::vec3, 2> centres() const;
    /// The one that blue last moved by.
    [[nodiscard]] double delta_scale() const { return delta_scale_; }
    [[nodiscard]] const FocusControl& focus() const { return focus_; }

private:
    void measure_speeds(const Frame& frame);

    Options options_;
    StepOptions policy_;
    std::optional<Hertz> cap_;

    Sphere red_;
    Sphere blue_;
    Sphere exact_;
    Stepper stepper_;
    FocusControl focus_;
    double delta_scale_ = 0;
    Duration frame_length_{};
    Duration mark_{}; ///< when the measuring of speeds last began
};

} // namespace framelab::spheres
