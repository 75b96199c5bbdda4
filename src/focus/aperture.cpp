#include "focus/aperture.hpp"

#include <glm/glm.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

namespace framelab {
namespace {

using std::numbers::pi;

/// 1/2, 1/4, 3/4, 1/8...: each falls in the middle of the widest gap.
double halving(int index) {
    double share = 0;
    for (double digit = 0.5; index > 0; index /= 2, digit /= 2) {
        share += digit * (index % 2);
    }
    return share;
}

/// `inside` is the share of the aperture's light that is nearer to its centre, and `turns` the way around it.
glm::dvec2 point_of(Aperture shape, double inside, double turns) {
    const auto direction = [](double angle) { return glm::dvec2(std::cos(2 * pi * angle), std::sin(2 * pi * angle)); };
    if (shape == Aperture::hexagon) {
        const double side = std::floor(6 * turns);
        return std::sqrt(inside) * glm::mix(direction(side / 6), direction((side + 1) / 6), 6 * turns - side);
    }
    return std::sqrt(shape == Aperture::gaussian ? -std::log(1 - inside) : inside) * direction(turns);
}

} // namespace

std::vector<glm::vec2> aperture_points(Aperture shape, int count) {
    // A sunflower's spiral, of opposite pairs so that the picture does not shift. An odd one out stands at the centre.
    const int pairs = count / 2;
    std::vector<int> order(pairs); // in which the pairs are drawn, by their distance from the centre
    std::iota(order.begin(), order.end(), 0);
    std::sort(order.begin(), order.end(), [](int a, int b) { return halving(a + 1) < halving(b + 1); });
    std::vector<glm::vec2> points(count);
    float variance = 0;
    for (int seed = 0; seed < pairs; ++seed) {
        const int i = 2 * order[seed];
        points[i] = point_of(shape, (seed + 0.5) / pairs, std::fmod(seed * std::numbers::phi / 2, 1.0));
        points[i + 1] = -points[i];
        variance += glm::dot(points[i], points[i]) / static_cast<float>(count);
    }
    for (glm::vec2& point : points) {
        point /= std::sqrt(std::max(variance, 1e-9F));
    }
    return points;
}

} // namespace framelab
