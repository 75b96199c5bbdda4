#pragma once

#include "render/canvas.hpp"

#include <functional>

namespace framelab {

/// A card with a title and two labelled axes, to plot on.
class Chart {
public:
    struct Axis {
        double least = 0;
        double most = 1;
        std::string unit{};
    };

    /// Widens `up` to round numbers.
    Chart(Canvas& canvas, Box card, std::string_view title, Axis across, Axis up);

    [[nodiscard]] Point place(double across, double up) const;
    /// Fills each column of pixels up to `height(from, to)`, of the stretch across that it covers.
    void fill_columns(Colour colour, const std::function<double(double, double)>& height) const;
    /// Adds to the words at the top right, from the right.
    void add_key(std::string_view text, Colour colour);

private:
    Canvas& canvas_;
    Box area_;
    Axis across_;
    Axis up_;
    Point key_end_;
    float title_end_;
};

} // namespace framelab
