#include "image/resample.hpp"

#include "platform/parallel.hpp"

#include <glm/vec4.hpp>

#include <array>
#include <cmath>

namespace framelab {
namespace {

/// The source pixels that make one target pixel along an axis. None, where the source does not reach.
struct Taps {
    int first = 0;
    std::vector<float> weights;
};

/// A tent as wide as a source or a target pixel, whichever is larger. The source's edge lands on a whole pixel.
std::vector<Taps> taps_along(int source, int target, double scale) {
    const int covered = std::max(1, static_cast<int>(std::min(std::round(source * scale), 1e9)));
    const int offset = (target - covered) / 2;
    const double step = static_cast<double>(source) / covered;
    const double reach = std::max(step, 1.0);
    std::vector<Taps> all(target);
    for (int i = std::max(offset, 0); i < std::min(offset + covered, target); ++i) {
        const double centre = (i - offset + 0.5) * step - 0.5;
        Taps& taps = all[i];
        taps.first = std::max(static_cast<int>(std::floor(centre - reach)) + 1, 0);
        float sum = 0;
        for (int j = taps.first; j < source && j < centre + reach; ++j) {
            sum += taps.weights.emplace_back(static_cast<float>(1 - std::abs(j - centre) / reach));
        }
        for (float& weight : taps.weights) {
            weight /= sum;
        }
    }
    return all;
}

Pixel from_premultiplied(glm::vec4 light) {
    const auto byte = [](float share) { return static_cast<std::uint8_t>(std::lround(255 * std::min(share, 1.0F))); };
    if (light.a <= 0) {
        return {0, 0, 0, 0};
    }
    const auto encoded = [&](float channel) { return byte(linear_to_srgb(channel / light.a)); };
    return {encoded(light.r), encoded(light.g), encoded(light.b), byte(light.a)};
}

} // namespace

Image fitted_to_height(const Image& source, Size size) {
    const double scale = static_cast<double>(size.height) / source.size.height;
    const std::vector<Taps> across = taps_along(source.size.width, size.width, scale);
    const std::vector<Taps> down = taps_along(source.size.height, size.height, scale);
    std::array<float, 256> linear{};
    for (std::size_t i = 0; i < linear.size(); ++i) {
        linear[i] = srgb_to_linear(static_cast<float>(i) / 255);
    }

    Image result(size);
    parallel_for(size.height, all_cores(), [&](std::size_t y) {
        std::vector<glm::vec4> row(source.size.width);
        int source_y = down[y].first;
        for (const float weight : down[y].weights) {
            for (int x = 0; x < source.size.width; ++x) {
                const Pixel pixel = source.at(x, source_y);
                row[x] += glm::vec4(linear[pixel.r], linear[pixel.g], linear[pixel.b], 1) *
                          (weight * static_cast<float>(pixel.a) / 255);
            }
            ++source_y;
        }
        for (int x = 0; x < size.width; ++x) {
            glm::vec4 sum(0);
            for (std::size_t i = 0; i < across[x].weights.size(); ++i) {
                sum += row[across[x].first + i] * across[x].weights[i];
            }
            result.at(x, static_cast<int>(y)) = from_premultiplied(sum);
        }
    });
    return result;
}

} // namespace framelab
