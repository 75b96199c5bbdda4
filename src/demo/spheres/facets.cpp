#include "demo/spheres/facets.hpp"

#include <glm/glm.hpp>

#include <cmath>
#include <numbers>

namespace framelab {

std::vector<glm::vec4> faceted_sphere_planes(int around, int down) {
    const auto corner = [&](int i, int j) {
        const double longitude = 2 * std::numbers::pi * i / around;
        const double from_pole = std::numbers::pi * j / down;
        return glm::dvec3(std::sin(from_pole) * std::sin(longitude), std::cos(from_pole),
                          std::sin(from_pole) * std::cos(longitude));
    };
    std::vector<glm::vec4> planes;
    for (int j = 0; j < down; ++j) {
        for (int i = 0; i < around; ++i) {
            // By the diagonals, which also serve at a pole, where two corners are one.
            const glm::dvec3 normal =
                glm::normalize(glm::cross(corner(i + 1, j + 1) - corner(i, j), corner(i + 1, j) - corner(i, j + 1)));
            planes.emplace_back(normal, glm::dot(normal, corner(i, j)));
        }
    }
    return planes;
}

} // namespace framelab
