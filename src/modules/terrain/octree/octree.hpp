#pragma once

#include "modules/terrain/mesh/mesh.hpp"

#include <memory>

namespace framelab::terrain {

/// A node's triangles are contiguous, and so are its children, which come after it and share them out in order.
struct Node {
    Bounds box; ///< tight around its triangles
    std::uint32_t first_triangle = 0;
    std::uint32_t triangle_count = 0;
    std::uint32_t first_child = 0;
    std::uint32_t child_count = 0;

    [[nodiscard]] bool is_leaf() const { return child_count == 0; }
};

/// An inner node's simplified mesh. A leaf has none, nor has a node that could not be made much simpler.
struct Level {
    std::uint32_t first_triangle = 0; ///< of `level_triangles`
    std::uint32_t triangle_count = 0;
    float error = 0; ///< how far it may lie from the full mesh
};

/// A mesh in the order of its tree, built in memory or read from a file.
struct Octree {
    std::span<const glm::vec3> positions;
    std::span<const std::uint32_t> normals;
    std::span<const Triangle> triangles;
    std::span<const Node> nodes; ///< the root first
    std::uint64_t skipped_triangles = 0;
    std::uint32_t max_triangles = 0;
    std::string provenance; ///< JSON: where it came from
    std::shared_ptr<const void> storage;
    std::span<const Level> levels{}; ///< one for each node, or none yet
    std::span<const Triangle> level_triangles{};
    std::shared_ptr<const void> level_storage{};

    [[nodiscard]] std::span<const Node> children(const Node& node) const {
        return nodes.subspan(node.first_child, node.child_count);
    }
    /// The levels' triangles are numbered on from the mesh's own.
    [[nodiscard]] Triangle triangle(std::size_t number) const {
        return number < triangles.size() ? triangles[number] : level_triangles[number - triangles.size()];
    }
};

/// Splits until no leaf has more than `max_triangles`. The result is the same on any number of threads.
[[nodiscard]] Octree build_octree(Mesh mesh, std::uint32_t max_triangles, unsigned threads);

struct TreeShape {
    std::size_t leaves = 0;
    std::uint32_t depth = 0; ///< 0 for a root alone
    std::uint32_t largest_leaf = 0;
};

[[nodiscard]] TreeShape shape_of(const Octree& tree);
/// The depth of each node.
[[nodiscard]] std::vector<std::uint32_t> depths_of(const Octree& tree);

} // namespace framelab::terrain
