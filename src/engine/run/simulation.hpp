#pragma once

#include "engine/core/copy_on_write.hpp"
#include "engine/core/json.hpp"
#include "engine/run/code.hpp"
#include "engine/settings/settings.hpp"

#include <memory>
#include <optional>
#include <span>

namespace framelab {

class Archive;

/// What moves in a scene. It never reads a clock, needs no OpenGL, and is cheap to copy.
class Simulation {
public:
    virtual ~Simulation() = default;
    [[nodiscard]] virtual std::unique_ptr<Simulation> clone() const = 0;

    /// Takes the settings: once at the start, and again whenever one that applies live changes.
    virtual void configure(const Settings& settings) = 0;
    virtual void step(const Frame& frame) = 0;
    /// How long the last step keeps the simulated clock's CPU busy. None for a simulation whose steps are free.
    [[nodiscard]] virtual std::optional<Duration> work() const { return std::nullopt; }
    /// A tree of numbers and strings, of the same shape at every frame: the JSON and the CSV.
    [[nodiscard]] virtual Json readings() const = 0;
    /// A value for each line of the scene's plot.
    [[nodiscard]] virtual std::vector<double> plotted() const { return {}; }

    /// Writes all that steps have changed, for a screenshot to keep, or reads it back at `frame`.
    virtual void archive(const Archive& state, const Frame& frame) = 0;

    /// One for each pane of its scene's CodeSettings that can be edited now.
    [[nodiscard]] virtual std::span<const ShownCode> code() const { return {}; }
    /// What the user should know about the files that were loaded.
    [[nodiscard]] virtual std::vector<std::string> notes() const { return {}; }
    /// Settings that it could not follow, with the values that it took instead. Its notes say why.
    [[nodiscard]] virtual Assignments corrections() const { return {}; }
    /// Adds what it has loaded, which its copies share.
    virtual void add_to(Footprint& /*footprint*/) const {}
    /// The number that a setting left to the simulation has now, for its slider to follow.
    [[nodiscard]] virtual std::optional<double> present_value(const Setting& /*row*/) const { return std::nullopt; }
};

/// Gives a simulation its `clone`: `class Spheres : public CopyableSimulation<Spheres>`.
template <typename Derived>
class CopyableSimulation : public Simulation {
public:
    [[nodiscard]] std::unique_ptr<Simulation> clone() const final {
        return std::make_unique<Derived>(static_cast<const Derived&>(*this));
    }
};

} // namespace framelab
