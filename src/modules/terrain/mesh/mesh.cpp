#include "modules/terrain/mesh/mesh.hpp"

#include "engine/core/error.hpp"
#include "engine/core/limits.hpp"
#include "engine/core/text.hpp"

#include <algorithm>
#include <cfloat>
#include <cmath>

namespace framelab::terrain {
namespace {

std::uint32_t packed_normal(glm::vec3 direction) {
    const float length = glm::length(direction);
    return glm::packSnorm4x8({length > 0 && std::isfinite(length) ? direction / length : glm::vec3(0, 1, 0), 0});
}

} // namespace

void orient(Mesh& mesh, Orientation orientation) {
    if (orientation == Orientation{}) {
        return;
    }
    const auto turned = [&](glm::vec3 v) { return orientation.up == UpAxis::z ? glm::vec3(v.x, v.z, -v.y) : v; };
    for (glm::vec3& position : mesh.positions) {
        position = turned(position);
        position.y = static_cast<float>(std::clamp<double>(position.y * orientation.height_scale, -FLT_MAX, FLT_MAX));
    }
    for (std::uint32_t& normal : mesh.normals) {
        normal = packed_normal(turned(glm::unpackSnorm4x8(normal)) / glm::vec3(1, orientation.height_scale, 1));
    }
}

Mesh mesh_from_heights(Size grid, std::span<const float> heights, glm::vec2 cell_size) {
    if (grid.width < 2 || grid.height < 2) {
        fail("has {}x{} heights, and a terrain needs at least 2x2", grid.width, grid.height);
    }
    const auto index = [&](int x, int z) { return static_cast<std::uint32_t>(z * grid.width + x); };
    const auto known = std::find_if(heights.begin(), heights.end(), [](float height) { return !std::isnan(height); });
    Mesh mesh;
    mesh.positions.reserve(grid.area());
    mesh.normals.reserve(grid.area());
    mesh.triangles.reserve(2 * grid.area());
    for (int z = 0; z < grid.height && known != heights.end(); ++z) {
        for (int x = 0; x < grid.width; ++x) {
            const float height = std::isnan(heights[index(x, z)]) ? *known : heights[index(x, z)];
            const auto near = [&](int dx, int dz) {
                const float other =
                    heights[index(std::clamp(x + dx, 0, grid.width - 1), std::clamp(z + dz, 0, grid.height - 1))];
                return std::isnan(other) ? height : other;
            };
            mesh.positions.emplace_back(static_cast<float>(x) * cell_size.x, height,
                                        static_cast<float>(z) * cell_size.y);
            mesh.normals.push_back(
                packed_normal({(near(-1, 0) - near(1, 0)) / cell_size.x, 2, (near(0, -1) - near(0, 1)) / cell_size.y}));
        }
    }
    for (int z = 0; z + 1 < grid.height; ++z) {
        for (int x = 0; x + 1 < grid.width; ++x) {
            for (const Triangle triangle : {Triangle(index(x, z), index(x, z + 1), index(x + 1, z)),
                                            Triangle(index(x + 1, z), index(x, z + 1), index(x + 1, z + 1))}) {
                if (std::isnan(heights[triangle.x] + heights[triangle.y] + heights[triangle.z])) {
                    ++mesh.skipped_triangles;
                } else {
                    mesh.triangles.push_back(triangle);
                }
            }
        }
    }
    return mesh;
}

double one_sidedness(std::span<const glm::vec3> positions, std::span<const Triangle> triangles, int axis) {
    double net_area = 0;
    double area = 0;
    for (const Triangle each : triangles) {
        const glm::dvec3 corner = positions[each.x];
        const double seen =
            glm::cross(glm::dvec3(positions[each.y]) - corner, glm::dvec3(positions[each.z]) - corner)[axis];
        net_area += seen;
        area += std::abs(seen);
    }
    return area > 0 ? std::abs(net_area) / area : 0;
}

void check_triangle_count(std::uint64_t count) {
    if (count > limits::max_triangles) {
        fail("has {} triangles, and the limit is {}", with_commas(count), with_commas(limits::max_triangles));
    }
}

} // namespace framelab::terrain
