// Whether code depends on the frame rate, variable by variable.
#pragma once

#include "engine/core/json.hpp"
#include "engine/platform/progress.hpp"
#include "engine/run/code.hpp"
#include "engine/timing/schedule.hpp"
#include "modules/code/script/watcher.hpp"

namespace framelab::code {

constexpr double max_check_seconds = 60;

struct Sample {
    Duration time{};
    double value = 0;
};
using Samples = std::vector<Sample>;

/// Why a variable depends on the frame rate. Several faults share a kind, and differ in their cure.
enum class Fault {
    per_frame,
    dt_twice,
    impulse,
    euler_step,
    lerp_by_dt,
    damping,
    clamped,
    one_tick_a_frame,
    rounded_step,
    lost_remainder,
    chance,
    tunnelling,
    unstable,
    consequence,
    unknown,
};

/// Whether some code depends on the frame rate. docs/code.md has the rules.
struct Verdict {
    struct Variable {
        std::string name{};
        ValueType type = ValueType::number;
        Samples reference{};
        std::vector<Samples> runs{};
        std::vector<double> spreads{}; ///< of each run, in percent; infinite where it stops being finite
        std::vector<double> means{};   ///< of each run's last value over seeds, if it is judged by its distribution
        std::vector<double> deviations{};
        double spread = 0;
        bool is_bookkeeping = false;
        std::optional<Fault> fault{};
        std::string cause{}; ///< the variable that it is a consequence of

        [[nodiscard]] bool independent() const { return !fault; }
    };

    std::vector<Schedule::Plan> runs;
    Duration time{};
    double tolerance = 1;
    std::vector<Variable> variables{}; ///< those that change, by name
    std::vector<std::string> words{};  ///< the values of those that hold words
    std::string obstacle{};            ///< why nothing can be said, if so

    [[nodiscard]] bool independent() const;
    /// The dependent ones first, and of those the root causes.
    [[nodiscard]] std::vector<const Variable*> worst_first() const;
    /// A number, a boolean or a word.
    [[nodiscard]] Json value_of(const Variable& variable, double value) const;
    [[nodiscard]] Json json() const;
};

struct CheckRules {
    Duration time = 2s;
    double tolerance = 1;
    std::vector<std::string> ignored{};
};

/// The rate of a plan is its mean, if it follows a log. Throws for code that fails in one of the runs.
[[nodiscard]] Verdict check_code(const Code& code, std::vector<Schedule::Plan> runs, const CheckRules& rules,
                                 Progress& progress);
/// "60 fps", or "the log".
[[nodiscard]] std::string name_of(const Schedule::Plan& run);
/// When frames start: from 0 to the first one after `time`.
[[nodiscard]] std::vector<Duration> frame_times(const Schedule::Plan& plan, Duration time);
/// Each run's frames that end within `time`. Fails if one has none.
[[nodiscard]] std::vector<std::vector<Duration>> frames_of(const std::vector<Schedule::Plan>& runs, Duration time);
[[nodiscard]] std::string_view kind_of(Fault fault);

} // namespace framelab::code
