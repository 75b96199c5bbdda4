// A wide blur is done at a lower resolution. This chooses that resolution.
#pragma once

#include "demo/dof/pass_options.hpp"

#include <vector>

namespace framelab {

constexpr int largest_blur_factor = 32;

/// Pixels of like blur, which get one Gaussian. A pixel between two bands is partly in each.
struct BlurBand {
    double sigma; ///< in pixels of the picture
    int factor;   ///< it is blurred at 1/factor of the picture's size
    /// Of the Gaussian at that size. It is less than sigma / factor, because downsampling and upsampling blur too.
    double texel_sigma;
};

/// The near field, in front of the focus, or the far field behind it.
struct BlurField {
    double sharp_until = 1;      ///< the σ at which a pixel has passed wholly from the sharp picture into the field
    std::vector<BlurBand> bands; ///< from the least blur to the most
};

/// The bands halve from the widest blur in the field. For σ = 8 the fast ones are 1.37, 2, 4 and 8.
[[nodiscard]] BlurField blur_field(double widest_sigma, Quality quality);

} // namespace framelab
