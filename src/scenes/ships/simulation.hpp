#pragma once

#include "scenes/ships/lessons.hpp"
#include "scenes/ships/scene.hpp"

#include <glm/vec2.hpp>

#include <array>

namespace framelab::ships {

/// One frame of a simulated machine.
struct Moment {
    Duration time{}; ///< since the showing began
    double naive = 0;
    double correct = 0;
    double exact = 0;
};

/// A simulated machine with its own frame rate.
struct Lane {
    Hertz rate{};
    double naive_reading = 0;
    double correct_reading = 0;
    Ship start{};
    Ship naive{};
    Ship correct{};
    std::vector<Moment> trail{}; ///< every frame of this showing so far
};

class Ships final : public CopyableSimulation<Ships> {
public:
    explicit Ships(const Settings& settings);

    void configure(const Settings& /*settings*/) override {}
    void step(const Frame& frame) override;
    [[nodiscard]] Json readings() const override;
    [[nodiscard]] std::vector<double> plotted() const override;
    [[nodiscard]] Json state() const override;
    void restore(const Json& /*state*/, const Frame& frame) override { step(frame); }

    [[nodiscard]] const Lesson& lesson() const { return *lesson_; }
    [[nodiscard]] const std::vector<Lane>& lanes() const { return lanes_; }
    /// The least and the greatest value of a whole showing, so that an overshoot stays in view.
    [[nodiscard]] glm::dvec2 range() const { return range_; }

private:
    void begin_showing(std::int64_t showing);
    void run_lanes_to(Duration time);

    const Lesson* lesson_;
    std::vector<Lane> lanes_;
    glm::dvec2 range_{0, 0};
    std::int64_t showing_ = 0;
};

} // namespace framelab::ships
