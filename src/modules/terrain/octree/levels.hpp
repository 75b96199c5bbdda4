#pragma once

#include "engine/platform/progress.hpp"
#include "modules/terrain/octree/cull.hpp"

#include <optional>

namespace framelab::terrain {

/// The tree with its levels of detail, which are the same on any number of threads.
[[nodiscard]] Octree with_levels(Octree tree, unsigned threads, Progress& progress);

/// Where a picture is seen from, and how exact it must be.
struct Viewpoint {
    glm::dvec3 eye;
    double error_per_distance; ///< the angle of the error that is allowed
};

/// What is drawn for one node.
struct Piece {
    std::uint32_t node;
    TriangleRange triangles; ///< as Octree::triangle numbers them
    bool in_view;
    double distance = 0; ///< from the eye
};

/// Covers the whole mesh, from near to far, with the coarsest nodes that are exact enough. The frustum changes only
/// which are `in_view`.
[[nodiscard]] std::vector<Piece> choose_levels(const Octree& tree, Viewpoint viewpoint,
                                               const std::optional<Frustum>& frustum);

} // namespace framelab::terrain
