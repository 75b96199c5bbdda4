#include "modules/terrain/scene/guides.hpp"

namespace framelab::terrain {
namespace {

/// The twelve edges between eight corners, which are numbered by the bits of x, y and z.
template <typename Corner>
void add_edges(std::vector<glm::vec3>& lines, const Corner& corner) {
    for (int from = 0; from < 8; ++from) {
        for (const int axis : {1, 2, 4}) {
            if ((from & axis) == 0) {
                lines.emplace_back(corner(glm::bvec3(from & 1, from & 2, from & 4)));
                lines.emplace_back(corner(glm::bvec3((from | axis) & 1, (from | axis) & 2, (from | axis) & 4)));
            }
        }
    }
}

/// How much of a frustum is drawn. From a camera that circles its mesh, it must reach past the middle.
double drawn_length(const Pose& pose) {
    return std::max(1.2, glm::length(pose.eye) + 0.4);
}

glm::vec3 frustum_corner(const Pose& pose, Size picture, glm::bvec3 high) {
    const glm::dvec4 corner =
        glm::inverse(pose.to_clip(picture, drawn_length(pose))) * glm::dvec4(glm::dvec3(high) * 2.0 - 1.0, 1);
    return glm::dvec3(corner) / corner.w;
}

} // namespace

std::vector<glm::vec3> box_lines(const World& world, const Visible& visible, std::uint32_t depth) {
    constexpr std::size_t most_boxes = 20'000;
    const Octree& tree = world.loaded.tree;
    std::vector<glm::vec3> lines;
    std::vector<std::pair<const Node*, std::uint32_t>> stack{{tree.nodes.data(), 0}};
    while (!stack.empty() && lines.size() < 24 * most_boxes) {
        const Node& node = *stack.back().first;
        const std::uint32_t its_depth = stack.back().second;
        stack.pop_back();
        if (!visible.overlaps({node.first_triangle, node.triangle_count})) {
            continue;
        }
        if (its_depth == depth || node.is_leaf()) {
            add_edges(lines, [&](glm::bvec3 high) {
                return world.flight.fitted(glm::mix(node.box.low, node.box.high, high));
            });
            continue;
        }
        for (const Node& child : tree.children(node)) {
            stack.emplace_back(&child, its_depth + 1);
        }
    }
    return lines;
}

std::vector<glm::vec3> wire_lines(const Flight& flight, const Octree& tree, const std::vector<TriangleRange>& ranges,
                                  glm::dvec3 eye) {
    constexpr std::size_t most_triangles = 200'000;
    std::vector<glm::vec3> lines;
    for (const TriangleRange range : ranges) {
        for (std::size_t i = range.first; i < range.first + range.count && lines.size() < 6 * most_triangles; ++i) {
            const Triangle triangle = tree.triangle(i);
            for (const int corner : {0, 1, 1, 2, 2, 0}) {
                lines.emplace_back(glm::mix(flight.fitted(tree.positions[triangle[corner]]), eye, 0.004));
            }
        }
    }
    return lines;
}

std::vector<glm::vec3> frustum_lines(const Pose& pose, Size picture) {
    std::vector<glm::vec3> lines;
    add_edges(lines, [&](glm::bvec3 high) { return frustum_corner(pose, picture, high); });
    return lines;
}

std::vector<glm::vec3> frustum_sides(const Pose& pose, Size picture, glm::dvec3 eye) {
    const auto far_corner = [&](int turn) {
        return frustum_corner(pose, picture, {turn % 4 == 1 || turn % 4 == 2, turn % 4 >= 2, true});
    };
    const auto distance = [&](int side) {
        return glm::distance(glm::vec3(eye), (far_corner(side) + far_corner(side + 1)) / 2.0F);
    };
    std::array sides{0, 1, 2, 3};
    std::sort(sides.begin(), sides.end(), [&](int a, int b) { return distance(a) > distance(b); });
    std::vector<glm::vec3> corners;
    for (const int side : sides) {
        corners.insert(corners.end(), {glm::vec3(pose.eye), far_corner(side), far_corner(side + 1)});
    }
    return corners;
}

Pose looking_at(const Pose& camera) {
    Pose outside{{}, camera.heading_degrees + 55, -38};
    const double length = drawn_length(camera);
    const glm::dvec3 middle = camera.eye + (0.8 * length - 0.4) * camera.forward();
    outside.eye = glm::clamp(middle - std::min(1.67 * length, 6.4) * outside.forward(), -5.0, 5.0);
    return outside;
}

} // namespace framelab::terrain
