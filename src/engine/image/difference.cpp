#include "engine/image/difference.hpp"

#include "engine/platform/parallel.hpp"

#include <glm/glm.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

namespace framelab {
namespace {

constexpr int ssim_taps = 11;
constexpr int strip_width = 256;
using Window = std::array<float, ssim_taps>;
using Channel = std::uint8_t Pixel::*;

/// Weights for `taps` pixels, and zeros after them.
Window ssim_window(int taps) {
    Window window{};
    for (int i = 0; i < taps; ++i) {
        const auto offset = static_cast<float>(2 * i - (taps - 1)) / 2;
        window[i] = std::exp(-offset * offset / (2 * 1.5F * 1.5F));
    }
    const float sum = std::accumulate(window.begin(), window.end(), 0.0F);
    for (float& weight : window) {
        weight /= sum;
    }
    return window;
}

/// The sum of SSIM over the windows whose left edges lie in one strip, which is narrow enough to stay in the cache.
///
/// With s = a + b and d = a − b, SSIM is (1 − μd² / ((μs² + μd²) / 2 + C1)) (1 − σd² / ((σs² + σd²) / 2 + C2)).
/// That takes four filtered planes in place of five, and rounding in the large σs² hardly matters where d is small.
double ssim_of_strip(const Image& a, const Image& b, Channel channel, int left, int width, Size taps) {
    constexpr float c1 = (0.01F * 255) * (0.01F * 255);
    constexpr float c2 = (0.03F * 255) * (0.03F * 255);
    constexpr int stride = strip_width + 16;
    using Planes = std::array<float, std::size_t{4} * stride + ssim_taps>; // s, d, s², d²
    const Window across = ssim_window(taps.width);
    const Window down = ssim_window(taps.height);

    std::vector<Planes> rows(ssim_taps);
    Planes columns{};
    Planes means{};
    std::array<float, strip_width> scores{};
    std::array<double, strip_width> sums{};
    for (int y = 0; y < a.size.height; ++y) {
        Planes& row = rows[y % ssim_taps];
        const Pixel* from_a = &a.at(left, y);
        const Pixel* from_b = &b.at(left, y);
        for (int x = 0; x < width + taps.width - 1; ++x) {
            const auto s = static_cast<float>(from_a[x].*channel + from_b[x].*channel - 255);
            const auto d = static_cast<float>(from_a[x].*channel - from_b[x].*channel);
            row[x] = s;
            row[stride + x] = d;
            row[2 * stride + x] = s * s;
            row[3 * stride + x] = d * d;
        }
        if (y < taps.height - 1) {
            continue;
        }
        std::array<const float*, ssim_taps> tapped{};
        for (int tap = 0; tap < ssim_taps; ++tap) {
            tapped[tap] = rows[(y - taps.height + 1 + tap) % ssim_taps].data();
        }
        for (int x = 0; x < 4 * stride; ++x) {
            float sum = 0;
            for (int tap = 0; tap < ssim_taps; ++tap) {
                sum += down[tap] * tapped[tap][x];
            }
            columns[x] = sum;
        }
        for (int x = 0; x < 4 * stride; ++x) {
            float sum = 0;
            for (int tap = 0; tap < ssim_taps; ++tap) {
                sum += across[tap] * columns[x + tap];
            }
            means[x] = sum;
        }
        for (int x = 0; x < strip_width; ++x) {
            const float s = means[x];
            const float d = means[stride + x];
            const float s_variance = means[2 * stride + x] - s * s;
            const float d_variance = means[3 * stride + x] - d * d;
            scores[x] = (1 - d * d / (((s + 255) * (s + 255) + d * d) / 2 + c1)) *
                        (1 - d_variance / ((s_variance + d_variance) / 2 + c2));
            sums[x] += scores[x];
        }
    }
    return std::accumulate(sums.begin(), sums.begin() + width, 0.0);
}

double ssim(const Image& a, const Image& b) {
    const Size taps{std::min(ssim_taps, a.size.width), std::min(ssim_taps, a.size.height)};
    const Size windows{a.size.width - taps.width + 1, a.size.height - taps.height + 1};
    constexpr std::array<Channel, 3> channels{&Pixel::r, &Pixel::g, &Pixel::b};
    std::vector<double> sums(channels.size() * windows.in_squares(strip_width).width);
    parallel_for(sums.size(), all_cores(), [&](std::size_t i) {
        const int left = static_cast<int>(i / channels.size()) * strip_width;
        sums[i] =
            ssim_of_strip(a, b, channels[i % channels.size()], left, std::min(strip_width, windows.width - left), taps);
    });
    return std::accumulate(sums.begin(), sums.end(), 0.0) / static_cast<double>(channels.size() * windows.area());
}

} // namespace

Pixel heat_colour(double share) {
    const auto& stops = heat_stops;
    const double along = std::clamp(share, 0.0, 1.0) * (stops.size() - 1);
    const std::size_t stop = std::min(static_cast<std::size_t>(along), stops.size() - 2);
    const auto blend = [&](Channel channel) {
        return static_cast<std::uint8_t>(
            std::lround(std::lerp(stops[stop].*channel, stops[stop + 1].*channel, along - static_cast<double>(stop))));
    };
    return {blend(&Pixel::r), blend(&Pixel::g), blend(&Pixel::b)};
}

namespace {

/// `levels_of(image, index)` gives a pixel's channels, in which one 8-bit level is `Unit`.
template <int Unit, typename Levels>
Difference difference_by(const Image& a, const Image& b, const Levels& levels_of) {
    Difference result;
    std::uint64_t sum = 0;
    std::uint64_t squares = 0;
    for (std::size_t i = 0; i < a.pixels.size(); ++i) {
        const glm::ivec4 error = glm::abs(levels_of(a, i) - levels_of(b, i));
        result.differing_pixels += (error.r | error.g | error.b | error.a) != 0 ? 1 : 0;
        result.max_error = std::max(std::max(result.max_error, error.r), std::max(error.g, error.b));
        result.max_alpha_error = std::max(result.max_alpha_error, error.a);
        for (const std::uint64_t channel : {error.r, error.g, error.b}) {
            sum += channel;
            squares += channel * channel;
        }
    }
    result.max_error = (result.max_error + Unit - 1) / Unit;
    result.max_alpha_error = (result.max_alpha_error + Unit - 1) / Unit;
    if (sum > 0) {
        const double samples = 3 * static_cast<double>(a.pixels.size());
        result.mean_error = static_cast<double>(sum) / samples / Unit;
        result.psnr = 10 * std::log10(255.0 * 255.0 * Unit * Unit * samples / static_cast<double>(squares));
        result.ssim = ssim(a, b);
    }
    return result;
}

glm::ivec4 byte_levels(const Image& image, std::size_t index) {
    const Pixel pixel = image.pixels[index];
    return {pixel.r, pixel.g, pixel.b, pixel.a};
}

constexpr int deep_unit = 65535 / 255;

glm::ivec4 deep_levels(const Image& image, std::size_t index) {
    if (image.deep_pixels.empty()) {
        return byte_levels(image, index) * deep_unit;
    }
    const auto [r, g, b, a] = image.deep_pixels[index];
    return {r, g, b, a};
}

} // namespace

Difference difference(const Image& a, const Image& b) {
    return a.deep_pixels.empty() && b.deep_pixels.empty()
               ? difference_by<1>(a, b, [](const Image& image, std::size_t index) { return byte_levels(image, index); })
               : difference_by<deep_unit>(a, b, deep_levels);
}

Image heat_map(const Image& a, const Image& b, double gain) {
    std::array<Pixel, 256> colours;
    for (std::size_t error = 0; error < colours.size(); ++error) {
        colours[error] = heat_colour(static_cast<double>(error) * gain / 255);
    }
    Image heat(a.size);
    for (std::size_t i = 0; i < heat.pixels.size(); ++i) {
        const glm::ivec4 error = glm::abs(deep_levels(a, i) - deep_levels(b, i));
        heat.pixels[i] = colours[(std::max({error.r, error.g, error.b, error.a}) + deep_unit - 1) / deep_unit];
    }
    return heat;
}

} // namespace framelab
