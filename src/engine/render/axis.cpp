#include "engine/render/axis.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace framelab {

Axis Axis::divided(double parts) const {
    const double range = std::max(most - least, std::abs(most) * 1e-9 + 1e-9);
    const double power = std::pow(10, std::floor(std::log10(range / parts)));
    for (const double factor : {1, 2, 5}) {
        if (factor * power * parts >= range) {
            return {least, most, unit, factor * power};
        }
    }
    return {least, most, unit, 10 * power};
}

Axis Axis::rounded(double parts) const {
    // Labels have six digits, so a nearly constant value needs some range around it.
    const double round = Axis{least, std::max(most, least + std::abs(most) * 1e-4)}.divided(parts).step;
    const double low = round * std::floor(least / round + 1e-6);
    return {low, std::max(round * std::ceil(most / round - 1e-6), low + round), unit, round};
}

std::vector<double> Axis::ticks() const {
    std::vector<double> values;
    for (auto i = std::llround(std::ceil(least / step - 1e-6)); static_cast<double>(i) <= most / step + 1e-6; ++i) {
        values.push_back(static_cast<double>(i) * step);
    }
    return values;
}

std::string Axis::label(double value) const {
    return fmt::format("{:.6g}{}", value + 0.0, unit);
}

} // namespace framelab
