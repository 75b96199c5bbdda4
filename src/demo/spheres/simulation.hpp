// What moves in `spheres`: red by a step per frame, and blue by delta time or a fixed timestep.
#pragma once

#include "demo/dof/focus_control.hpp"
#include "demo/spheres/sphere.hpp"
#include "engine/timing/stepper.hpp"

namespace framelab::spheres {

/// The presses of the jump button, as blue's loop gets them.
struct Presses {
    struct Lost {
        Duration time{};
        double x = 0; ///< where blue was
    };
    std::int64_t seen = 0;
    std::int64_t lost = 0;
    bool is_waiting = false; ///< for an update to use it
    std::vector<Lost> lost_lately;
};

class Spheres final : public CopyableSimulation<Spheres> {
public:
    void step(const Frame& frame) override;
    void configure(const Settings& settings) override;
    [[nodiscard]] std::optional<Duration> work() const override;
    [[nodiscard]] Json readings() const override;
    [[nodiscard]] std::vector<double> plotted() const override { return {lead_of(red_), lead_of(blue_)}; }
    void archive(const Archive& state, const Frame& frame) override;
    [[nodiscard]] std::optional<double> present_value(const Setting& row) const override {
        return focus_.present_value(row);
    }

    [[nodiscard]] const Sphere& red() const { return red_; }
    [[nodiscard]] const Sphere& blue() const { return blue_; }
    /// Red, then blue.
    [[nodiscard]] std::array<const Sphere*, 2> both() const { return {&red_, &blue_}; }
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
    [[nodiscard]] const StepOptions& policy() const { return policy_; }
    /// Blue's loop after this frame; none until a frame has run under the policy as it is now.
    [[nodiscard]] const Stepper<Body>* loop() const { return has_run_policy_ ? &stepper_ : nullptr; }
    [[nodiscard]] const Presses& presses() const { return presses_; }
    /// The x of a camera that eases after blue.
    [[nodiscard]] double follower_x() const { return blue_.x - follower_lag_; }
    [[nodiscard]] const FocusControl& focus() const { return focus_; }

private:
    [[nodiscard]] std::int64_t presses_seen_by(const Frame& frame) const;
    void step_blue(const Frame& frame, std::int64_t presses);
    void measure_speeds(const Frame& frame);
    void archive_loop(const Archive& state);
    void archive_older_loop(const Archive& state);

    Options options_;
    InputOptions input_;
    StepOptions policy_;
    std::optional<Hertz> cap_;

    Body red_body_;
    Stepper<Body> stepper_; ///< blue's bodies
    Sphere red_;
    Sphere blue_;
    Sphere exact_;
    Presses presses_;
    FocusControl focus_;
    bool has_run_policy_ = false;
    double delta_scale_ = 0; ///< the game time by which blue last moved, in frames at the expected rate
    double follower_lag_ = 0;
    Duration frame_length_{};
    Duration mark_{}; ///< when the measuring of speeds last began
};

} // namespace framelab::spheres
