#include "modules/terrain/octree/cull.hpp"

#include <algorithm>
#include <utility>

namespace framelab::terrain {

Frustum::Frustum(const glm::dmat4& to_clip) {
    const glm::dmat4 rows = glm::transpose(to_clip);
    for (std::size_t i = 0; i < planes.size(); ++i) {
        planes[i] = rows[3] * 1.0001 + rows[static_cast<int>(i / 2)] * (i % 2 == 0 ? 1.0 : -1.0);
    }
}

std::optional<Frustum::PlaneSet> Frustum::planes_through(const Bounds& box, PlaneSet among) const {
    const glm::dvec4 centre(box.centre(), 1);
    const glm::dvec3 half = box.extent() / 2.0;
    for (std::size_t i = 0; i < planes.size(); ++i) {
        if (among[i]) {
            const double height = glm::dot(planes[i], centre);
            const double reach = glm::dot(glm::abs(glm::dvec3(planes[i])), half);
            if (height < -reach) {
                return std::nullopt;
            }
            among[i] = height < reach;
        }
    }
    return among;
}

bool Frustum::touches(const std::array<glm::dvec3, 3>& corners) const {
    // Each plane adds at most one corner; rounding may add more.
    std::array<glm::dvec3, 24> polygon{corners[0], corners[1], corners[2]};
    std::size_t count = 3;
    for (const glm::dvec4& plane : planes) {
        const auto height = [&](glm::dvec3 point) { return glm::dot(plane, glm::dvec4(point, 1)); };
        const auto inside = static_cast<std::size_t>(std::count_if(
            polygon.begin(), polygon.begin() + count, [&](glm::dvec3 point) { return height(point) >= 0; }));
        if (inside == 0) {
            return false;
        }
        if (inside == count) {
            continue;
        }
        const auto before = polygon;
        const std::size_t before_count = std::exchange(count, 0);
        for (std::size_t i = 0; i < before_count && count + 2 <= polygon.size(); ++i) {
            const glm::dvec3 from = before[i];
            const glm::dvec3 to = before[(i + 1) % before_count];
            if (height(from) >= 0) {
                polygon[count++] = from;
            }
            if ((height(from) >= 0) != (height(to) >= 0)) {
                polygon[count++] = glm::mix(from, to, height(from) / (height(from) - height(to)));
            }
        }
    }
    return true;
}

bool Visible::overlaps(TriangleRange some) const {
    const auto range = std::partition_point(ranges.begin(), ranges.end(),
                                            [&](TriangleRange r) { return r.first + r.count <= some.first; });
    return range != ranges.end() && range->first < some.first + some.count;
}

Visible cull(const Octree& tree, const Frustum& frustum) {
    struct Visit {
        std::uint32_t node;
        Frustum::PlaneSet undecided; ///< those that pass through the parent
    };
    Visible visible;
    std::vector<Visit> stack{{0, Frustum::PlaneSet().set()}};
    while (!stack.empty()) {
        const Node& node = tree.nodes[stack.back().node];
        const auto undecided = frustum.planes_through(node.box, stack.back().undecided);
        stack.pop_back();
        ++visible.nodes_visited;
        if (!undecided) {
            continue;
        }
        if (undecided->any() && !node.is_leaf()) {
            for (std::uint32_t i = node.child_count; i-- > 0;) {
                stack.push_back({node.first_child + i, *undecided});
            }
            continue;
        }
        if (visible.ranges.empty() ||
            visible.ranges.back().first + visible.ranges.back().count != node.first_triangle) {
            visible.ranges.push_back({node.first_triangle, 0});
        }
        visible.ranges.back().count += node.triangle_count;
        visible.triangles += node.triangle_count;
    }
    return visible;
}

std::vector<TriangleRange> near_to_far(const Octree& tree, const Visible& visible, glm::dvec3 eye) {
    const std::uint32_t total = tree.nodes[0].triangle_count;
    const std::uint32_t chunk = std::max(total / 512, 2048U);
    std::vector<std::pair<double, TriangleRange>> pieces;
    for (const TriangleRange range : visible.ranges) {
        for (std::uint32_t first = range.first, end = 0; first < range.first + range.count; first = end) {
            const std::uint32_t start = first - first % chunk;
            end = std::min(start + chunk, range.first + range.count);
            const glm::dvec3 middle = tree.positions[tree.triangles[std::min(start + chunk / 2, total - 1)].x];
            pieces.emplace_back(glm::distance(middle, eye), TriangleRange{first, end - first});
        }
    }
    std::stable_sort(pieces.begin(), pieces.end(), [](const auto& a, const auto& b) { return a.first < b.first; });
    std::vector<TriangleRange> ranges(pieces.size());
    std::transform(pieces.begin(), pieces.end(), ranges.begin(), [](const auto& piece) { return piece.second; });
    return ranges;
}

std::size_t count_in_view(const Octree& tree, const Frustum& frustum) {
    return std::count_if(tree.triangles.begin(), tree.triangles.end(), [&](Triangle triangle) {
        return frustum.touches({tree.positions[triangle.x], tree.positions[triangle.y], tree.positions[triangle.z]});
    });
}

Visible everything(const Octree& tree) {
    return {{{0, tree.nodes[0].triangle_count}}, tree.triangles.size(), 0};
}

} // namespace framelab::terrain
