#pragma once

#include "engine/core/time.hpp"
#include "modules/code/script/watcher.hpp"

#include <span>

// Measurements of one variable's values through a run.

namespace framelab::code {

/// The step of the reference run, which stands for continuous time.
constexpr Duration reference_step = 500us;

struct Curve {
    std::span<const Duration> times;
    std::vector<double> values;  ///< one for each of `times`
    bool is_discrete = false;    ///< a boolean or a word, which has no values between its values
    bool comes_and_goes = false; ///< an item of a list that shrinks, so that it is no error if only one run has it

    /// The least and the greatest finite value; both 0 if it has none.
    [[nodiscard]] std::pair<double, double> extent() const;
    [[nodiscard]] double range() const { return extent().second - extent().first; }
    /// The change into a frame, from 1 on; 0 where it is not a number on both sides.
    [[nodiscard]] double step(std::size_t frame) const;
    /// The sum of the sizes of its steps.
    [[nodiscard]] double distance() const;
    [[nodiscard]] std::size_t changes() const;
    [[nodiscard]] double mean_size() const;
    [[nodiscard]] bool is_whole() const;
};

[[nodiscard]] inline bool is_number(double value) {
    return std::isfinite(value) && value != absent;
}
/// Also true of two that are not numbers.
[[nodiscard]] inline bool are_equal(double a, double b) {
    return a == b || (std::isnan(a) && std::isnan(b));
}

/// How far a run may be from the reference without that being an error.
struct Leeway {
    Duration window = 1ms; ///< either way in time
    double slack = 0;      ///< either way in value
    Duration shift{};      ///< of the whole run
};

/// How far one frame's value lies outside what the reference has around that time. It is infinite for a value that
/// has stopped being finite, and none for one that is of another sort altogether.
[[nodiscard]] std::optional<double> error_at(const Curve& run, std::size_t frame, const Curve& reference,
                                             const Leeway& leeway = {});
/// The largest error, in percent of the reference's range; of some `frames`, if any are given.
[[nodiscard]] double spread_of(const Curve& run, const Curve& reference, const Leeway& leeway = {},
                               std::span<const std::size_t> frames = {});
/// The same, but a run may be up to a frame early or late as a whole.
[[nodiscard]] double spread_with_lag(const Curve& run, const Curve& reference, Duration frame);
/// Whether a run's error neither builds up nor dies away.
[[nodiscard]] bool has_level_error(const Curve& run, const Curve& reference);

/// Whether two runs with different steps first move by the same amount in each frame.
[[nodiscard]] bool take_equal_steps(const Curve& a, const Curve& b);
/// The frames of the reference in which its value, its speed or its acceleration changes at once.
[[nodiscard]] std::vector<std::size_t> events_in(const Curve& reference);
/// The greatest change in a second that the reference keeps up, so leaving out its jumps.
[[nodiscard]] double top_speed(const Curve& reference);

} // namespace framelab::code
