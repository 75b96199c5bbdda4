#pragma once

#include "core/json.hpp"
#include "platform/progress.hpp"
#include "script/code.hpp"
#include "timing/schedule.hpp"

namespace framelab {

struct Sample {
    Duration time{};
    double value = 0;
};
using Samples = std::vector<Sample>;

/// Whether some code depends on the frame rate. docs/code.md has the rule.
struct Verdict {
    struct Variable {
        std::string name{};
        Samples reference{};
        std::vector<Samples> runs{};
        std::vector<double> spreads{}; ///< of each run, in percent; infinite where it stops being finite
        double spread = 0;
        bool independent = true;
    };

    std::vector<Schedule::Plan> runs;
    Duration time{};
    std::vector<Variable> variables; ///< by name

    [[nodiscard]] bool independent() const;
    [[nodiscard]] Json json() const;
};

/// The rate of `plan` is its mean, if it follows a log.
[[nodiscard]] Verdict check_code(const Code& code, std::vector<Schedule::Plan> runs, Duration time, double tolerance,
                                 Progress& progress);
/// "60 fps", or "the log".
[[nodiscard]] std::string name_of(const Schedule::Plan& run);
/// When frames start: from 0 to the first one after `time`.
[[nodiscard]] std::vector<Duration> frame_times(const Schedule::Plan& plan, Duration time);

} // namespace framelab
