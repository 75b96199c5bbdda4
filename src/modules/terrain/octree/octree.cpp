#include "modules/terrain/octree/octree.hpp"

#include <algorithm>

namespace framelab::terrain {

std::vector<std::uint32_t> depths_of(const Octree& tree) {
    std::vector<std::uint32_t> depths(tree.nodes.size());
    for (std::size_t i = 0; i < tree.nodes.size(); ++i) {
        std::fill_n(depths.begin() + tree.nodes[i].first_child, tree.nodes[i].child_count, depths[i] + 1);
    }
    return depths;
}

TreeShape shape_of(const Octree& tree) {
    const std::vector<std::uint32_t> depths = depths_of(tree);
    TreeShape shape{.depth = *std::max_element(depths.begin(), depths.end())};
    for (const Node& node : tree.nodes) {
        if (node.is_leaf()) {
            ++shape.leaves;
            shape.largest_leaf = std::max(shape.largest_leaf, node.triangle_count);
        }
    }
    return shape;
}

} // namespace framelab::terrain
