#pragma once

#include "core/time.hpp"

#include <span>
#include <string_view>

namespace framelab::ships {

/// The variables of a lesson's code. Each lesson uses a few.
struct Ship {
    double value = 0; ///< what is drawn and compared with the exact answer
    double velocity = 0;
    double previous = 0;
    double current = 0;
    Duration gathered{};
    std::int64_t ticks = 0;
    float uptime = 0;
};

using StepCode = void (*)(Ship&, Duration dt);

/// One way to write a lesson's update: the line that is shown, and the same line to run.
struct Variant {
    std::string_view code;
    StepCode step;
};

/// A fault that depends on the frame rate, and its cure.
struct Lesson {
    std::string_view name;
    std::string_view headline;
    std::string_view reading_name;
    Variant naive;
    Variant correct;
    Duration length; ///< of one showing
    /// The ship at time 0. `offset`, from 0 to 1, is how far into a step of `period` it starts, where that matters.
    Ship (*start)(double offset, Duration period);
    /// The true value, from that start.
    double (*exact)(const Ship& start, double seconds);
    /// The lesson's reading for one variant at one rate, by stepping it.
    double (*measure)(const Lesson&, StepCode, Hertz);
    double exact_reading;
};

constexpr double wall_start = 600;
constexpr double wall_thickness = 10;

[[nodiscard]] std::span<const Lesson> lessons();

} // namespace framelab::ships
