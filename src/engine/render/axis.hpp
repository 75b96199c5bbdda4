#pragma once

#include <string>
#include <vector>

namespace framelab {

/// The range of values along one side of a plot.
struct Axis {
    double least = 0;
    double most = 1;
    std::string unit{};
    double step = 0; ///< between its ticks, once it is divided

    /// This axis with ticks at 1, 2 or 5 times a power of ten, so that it has at most `parts` steps.
    [[nodiscard]] Axis divided(double parts) const;
    /// The same, and widened so that each end is a tick.
    [[nodiscard]] Axis rounded(double parts) const;
    [[nodiscard]] std::vector<double> ticks() const;
    /// A value as text, with its unit.
    [[nodiscard]] std::string label(double value) const;

    [[nodiscard]] double share_of(double value) const { return (value - least) / (most - least); }
};

} // namespace framelab
