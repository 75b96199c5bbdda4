#pragma once

#include "modules/terrain/octree/octree.hpp"

#include <array>
#include <bitset>
#include <optional>

namespace framelab::terrain {

/// Six planes; a point is inside where dot(plane, (point, 1)) ≥ 0 for all.
struct Frustum {
    using PlaneSet = std::bitset<6>;

    std::array<glm::dvec4, 6> planes{};

    /// The frustum of a matrix to clip space. It is a hair too wide, so that what the GPU rounds into view is kept.
    explicit Frustum(const glm::dmat4& to_clip);
    /// Which of the planes `among` pass through the box; nothing if it lies wholly behind one of them.
    [[nodiscard]] std::optional<PlaneSet> planes_through(const Bounds& box, PlaneSet among = PlaneSet().set()) const;
    [[nodiscard]] bool may_hold(const Bounds& box) const { return planes_through(box).has_value(); }
    /// Whether any part of a triangle is inside, by clipping it.
    [[nodiscard]] bool touches(const std::array<glm::dvec3, 3>& corners) const;
};

struct TriangleRange {
    std::uint32_t first = 0;
    std::uint32_t count = 0;
};

struct Visible {
    std::vector<TriangleRange> ranges; ///< ascending, with neighbours merged
    std::size_t triangles = 0;
    std::size_t nodes_visited = 0;

    [[nodiscard]] bool overlaps(TriangleRange some) const;
};

/// The triangles of every leaf whose box is not wholly behind one of the planes.
[[nodiscard]] Visible cull(const Octree& tree, const Frustum& frustum);
[[nodiscard]] Visible everything(const Octree& tree);
/// The visible triangles, cut at fixed places and sorted by distance. Any two come in one order whatever else is
/// visible, so culling cannot change which wins a tie in depth.
[[nodiscard]] std::vector<TriangleRange> near_to_far(const Octree& tree, const Visible& visible, glm::dvec3 eye);
/// How many triangles are truly in view, by testing each.
[[nodiscard]] std::size_t count_in_view(const Octree& tree, const Frustum& frustum);

} // namespace framelab::terrain
