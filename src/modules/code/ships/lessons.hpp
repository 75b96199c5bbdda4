#pragma once

#include "engine/platform/progress.hpp"
#include "modules/code/script/verdict.hpp"

#include <span>

namespace framelab::code::ships {

struct Lesson;

/// One version of a lesson's code, on one lane's frames.
struct Attempt {
    const Lesson& lesson;
    const Code& code;
    const Schedule::Plan& plan;
    Progress& progress;

    /// The lesson's variable at each of `times`, from a start that is `setback` further back than the code's own.
    [[nodiscard]] Samples run(const std::vector<Duration>& times, double setback = 0) const;
    /// How far its worst frame is from the true curve.
    [[nodiscard]] double largest_error() const;
};

/// A fault that depends on the frame rate, and its cure. The code of both is in lessons/.
struct Lesson {
    enum class Drawing { track, wall, speed, path };

    std::string_view name;
    std::string_view headline;
    std::string variable;
    Drawing drawing;
    Duration length; ///< of one showing
    /// The true value, after a start at `start`.
    double (*exact)(double seconds, double start);

    /// The figure that sums a lane up.
    struct Reading {
        std::string_view name;
        std::string_view unit;
        int decimals;
        double (*measure)(const Attempt&);
        double exact;
    } reading;

    double tolerance; ///< by which mended code may miss the true value; the cure meets it at any rate
    std::array<std::string_view, 2> hints; ///< the second gives more away
    Duration allowed_delay{}; ///< for a cure that shows the past, as long as it is steadily that far behind
};

constexpr double wall_start = 600;
constexpr double wall_thickness = 10;
constexpr double wall_speed = 1000;

[[nodiscard]] std::span<const Lesson> lessons();

} // namespace framelab::code::ships
