// The blur law: how wide the blur is at each distance from the focus.
#pragma once

#include <algorithm>
#include <cmath>

namespace framelab {

/// Blur widths are in pixels of a picture this tall, so that the look is the same at any size.
constexpr double reference_rows = 480;

/// The Gaussian that spreads light as far as a box `width` pixels wide: a box's variance is (w² − 1) / 12.
[[nodiscard]] inline double sigma_of_box(double width) {
    return std::sqrt(std::max(width * width - 1.0, 0.0) / 12.0);
}

/// Positions and the focus run from 0, nearest, to 1, farthest.
struct Lens {
    double focus = 0.5;
    double max_blur = 10;

    /// The width of the box, at 480 rows, that blurs something at `position`.
    [[nodiscard]] double blur(double position) const {
        return std::abs(std::clamp(position, 0.0, 1.0) - focus) * max_blur;
    }
    /// σ in pixels, in a picture of `rows` rows.
    [[nodiscard]] double sigma(double position, int rows) const {
        return sigma_of_box(blur(position)) * rows / reference_rows;
    }
    /// How many rows its widest blur spans to either side, with room for shrinking and for whole tiles.
    [[nodiscard]] int reach(int rows) const {
        return 20 + static_cast<int>(4 * std::max(sigma(0, rows), sigma(1, rows)));
    }
    bool operator==(const Lens&) const = default;
};

} // namespace framelab
