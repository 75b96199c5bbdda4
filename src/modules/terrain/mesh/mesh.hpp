// A triangle mesh in memory.
#pragma once

#include "engine/core/size.hpp"

#include <glm/glm.hpp>

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace framelab::terrain {

using Triangle = glm::uvec3;

struct Bounds {
    glm::vec3 low{INFINITY};
    glm::vec3 high{-INFINITY};

    void include(glm::vec3 point) {
        low = glm::min(low, point);
        high = glm::max(high, point);
    }
    void include(const Bounds& other) {
        low = glm::min(low, other.low);
        high = glm::max(high, other.high);
    }
    [[nodiscard]] glm::dvec3 extent() const { return glm::dvec3(high) - glm::dvec3(low); }
    [[nodiscard]] glm::dvec3 centre() const { return (glm::dvec3(high) + glm::dvec3(low)) / 2.0; }
    bool operator==(const Bounds&) const = default;
};

/// Right-handed, y up. Every position is finite.
struct Mesh {
    std::vector<glm::vec3> positions{};
    std::vector<std::uint32_t> normals{}; ///< four signed bytes a vertex; none for a mesh that is shaded flat
    std::vector<Triangle> triangles{};
    std::uint64_t skipped_triangles = 0;
};

/// A mesh, and what else its import found out.
struct ImportedMesh {
    Mesh mesh;
    std::vector<std::string> referenced_files{}; ///< relative to the source's folder
    std::vector<std::string> notes{};            ///< on how it was read, where the file left that open
};

enum class UpAxis { y, z };

/// How to stand a mesh upright.
struct Orientation {
    UpAxis up = UpAxis::y;
    double height_scale = 1;
    bool operator==(const Orientation&) const = default;
};

void orient(Mesh& mesh, Orientation orientation);
/// Two triangles for each cell of a grid of heights, in rows from the north. A NaN is a hole, and its triangles are
/// skipped.
[[nodiscard]] Mesh mesh_from_heights(Size grid, std::span<const float> heights, glm::vec2 cell_size);
/// How much of a surface faces one way along an axis: 1 for a heightfield seen from above, and 0 for a closed mesh.
[[nodiscard]] double one_sidedness(std::span<const glm::vec3> positions, std::span<const Triangle> triangles, int axis);

/// Refuses a count past the limit.
void check_triangle_count(std::uint64_t count);

} // namespace framelab::terrain
