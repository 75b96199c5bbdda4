#include "demo/dof/blur_bands.hpp"

#include <bit>

namespace framelab {
namespace {

constexpr double finest_reference_sigma = 0.5;
/// Going to half size and back blurs by nearly this much, so the finest band needs no Gaussian.
constexpr double finest_sigma = 1.37;
/// Less blur is a mix of that band and the sharp picture. This end of the mix fits a Gaussian's edge best.
constexpr double widest_sharp_sigma = 0.95;
/// With fewer, upsampling by a large factor shows creases.
constexpr double least_texels_per_sigma = 1.5;

/// What downsampling by `factor` and upsampling again add, in squares of the larger picture's texels.
double resampling_variance(int factor) {
    const double box = (factor * factor - 1) / 12.0;
    return factor == 1 ? 0 : (box + 0.5) + (2 * box + 0.25);
}

BlurBand downsampled_band(double sigma) {
    const auto by_texels = static_cast<int>(std::bit_floor(static_cast<unsigned>(sigma / least_texels_per_sigma)));
    const int factor = std::clamp(by_texels, sigma > 2 * finest_sigma ? 4 : 2, largest_blur_factor);
    const double variance = sigma * sigma - resampling_variance(2) - 4 * resampling_variance(factor / 2);
    return {sigma, factor, sigma > finest_sigma ? std::sqrt(std::max(variance, 0.0)) / factor : 0};
}

} // namespace

BlurField blur_field(double widest_sigma, Quality quality) {
    BlurField field;
    if (widest_sigma > 0 && quality == Quality::reference) {
        for (double sigma = widest_sigma; field.bands.empty() || sigma >= finest_reference_sigma; sigma /= 2) {
            field.bands.push_back({sigma, 1, sigma});
        }
        field.sharp_until = field.bands.back().sigma;
    } else if (widest_sigma > 0) {
        for (double sigma = widest_sigma; sigma > finest_sigma; sigma /= 2) {
            field.bands.push_back(downsampled_band(sigma));
        }
        field.bands.push_back(downsampled_band(finest_sigma));
        field.sharp_until = widest_sharp_sigma;
    }
    std::reverse(field.bands.begin(), field.bands.end());
    return field;
}

} // namespace framelab
