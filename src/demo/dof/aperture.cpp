#include "demo/dof/aperture.hpp"

#include <glm/glm.hpp>

#include <cmath>
#include <numbers>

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
    // In opposite pairs, so that the picture does not shift. An odd one out stands at the centre.
    std::vector<glm::vec2> points(count);
    float variance = 0;
    for (int i = 0; i + 1 < count; i += 2) {
        const int pair = i / 2 + 1;
        points[i] = point_of(shape, halving(pair), std::fmod(pair * std::numbers::phi / 2, 1.0));
        points[i + 1] = -points[i];
        variance += glm::dot(points[i], points[i]) / static_cast<float>(count);
    }
    for (glm::vec2& point : points) {
        point /= std::sqrt(std::max(variance, 1e-9F));
    }
    return points;
}

} // namespace framelab
