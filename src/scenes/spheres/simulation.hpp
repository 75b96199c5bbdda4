#pragma once

#include "scenes/focus_control.hpp"
#include "scenes/scene.hpp"
#include "scenes/spheres/stage.hpp"
#include "timing/stepper.hpp"

#include <array>
#include <optional>

namespace framelab::spheres {

[[nodiscard]] Scene describe();

constexpr double lap_length = 2 * ground_half_size.x;

/// Something that travels along x, and returns to the left.
struct Traveller {
    double x = -ground_half_size.x;
    double distance = 0;
    std::int64_t laps = 0;
    double recent_speed = 0; ///< units a second, measured over the last half second or so
    double distance_at_mark = 0;

    void move(double step, bool carry);
};

class Spheres final : public Simulation {
public:
    void configure(const Settings& settings) override;
    void step(const Frame& frame) override;
    [[nodiscard]] Json readings() const override;
    [[nodiscard]] Json state() const override;
    void restore(const Json& state, const Frame& frame) override;
    void handle(const Input& input, Settings& settings) const override;
    [[nodiscard]] std::optional<double> focus() const override { return lens().focus; }

    [[nodiscard]] const Traveller& red() const { return red_; }
    [[nodiscard]] const Traveller& blue() const { return blue_; }
    /// Where an exact clock would put both.
    [[nodiscard]] const Traveller& exact() const { return exact_; }
    /// Red's, then blue's.
    [[nodiscard]] std::array<glm::vec3, 2> centres() const;
    [[nodiscard]] double delta_scale() const { return delta_scale_; }
    [[nodiscard]] Lens lens() const { return focus_.lens(); }
    [[nodiscard]] Camera camera() const { return {size_, orbit_}; }

private:
    void measure_speeds(Duration now);

    double speed_ = 0;
    Hertz expected_{};
    bool carry_ = true;
    StepOptions policy_;
    Size size_;
    Orbit orbit_;

    Traveller red_;
    Traveller blue_;
    Traveller exact_;
    Stepper stepper_;
    FocusControl focus_;
    double delta_scale_ = 0;
    Duration mark_{}; ///< when the measuring of speeds last began
};

} // namespace framelab::spheres
