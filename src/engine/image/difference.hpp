// Measures of how much two pictures differ.
#pragma once

#include "engine/image/image.hpp"

#include <array>
#include <optional>

namespace framelab {

/// Errors run from 0 to 255 over R, G and B; the largest of 16-bit pictures are rounded up. Alpha counts in
/// `differing_pixels` and `max_alpha_error` alone.
struct Difference {
    std::size_t differing_pixels = 0;
    int max_error = 0;
    int max_alpha_error = 0;
    double mean_error = 0;
    std::optional<double> psnr; ///< in dB; none when the colours are equal
    double ssim = 1;

    [[nodiscard]] bool identical() const { return differing_pixels == 0; }
};

// Both take pictures of one size.

/// SSIM is that of Wang et al. 2004: an 11-wide Gaussian window of σ 1.5, borders left out, averaged over R, G and B.
/// A picture smaller than the window gets the widest that fits.
[[nodiscard]] Difference difference(const Image& a, const Image& b);
/// Each pixel's largest error times `gain`, from black through purple and orange to white.
[[nodiscard]] Image heat_map(const Image& a, const Image& b, double gain);

/// The colours of a heat map, from no error to the most.
constexpr std::array<Pixel, 5> heat_stops{{{0, 0, 0}, {72, 20, 130}, {200, 50, 100}, {252, 160, 30}, {255, 255, 235}}};
[[nodiscard]] Pixel heat_colour(double share);

} // namespace framelab
