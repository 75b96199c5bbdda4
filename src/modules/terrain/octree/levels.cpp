#include "modules/terrain/octree/levels.hpp"

#include "engine/platform/parallel.hpp"

#include <meshoptimizer.h>

#include <algorithm>
#include <unordered_map>

namespace framelab::terrain {
namespace {

constexpr double inner_share_kept = 0.3;
/// A level that keeps more than this of what it replaces is not worth having. It bounds all levels together at 0.89
/// of the mesh.
constexpr double most_kept = 0.47;

struct Simplified {
    std::vector<Triangle> triangles;
    float error = 0;
};

/// The coarsest there is so far of a node.
void gather(const Octree& tree, const std::vector<Simplified>& made, std::uint32_t index, Simplified& into) {
    for (std::vector stack{index}; !stack.empty();) {
        const Node& node = tree.nodes[stack.back()];
        const Simplified& own = made[stack.back()];
        stack.pop_back();
        const std::span<const Triangle> triangles =
            node.is_leaf() ? tree.triangles.subspan(node.first_triangle, node.triangle_count) : own.triangles;
        into.triangles.insert(into.triangles.end(), triangles.begin(), triangles.end());
        into.error = std::max(into.error, own.error);
        for (std::uint32_t child = 0; triangles.empty() && child < node.child_count; ++child) {
            stack.push_back(node.first_child + child);
        }
    }
}

/// Each edge of the locked border needs a triangle, and a large node is mostly border. With those counted in its share,
/// nothing would be left for the ground inside. By Euler's formula, a sheet has about 2V − T such edges.
double triangles_wanted(double triangles, double vertices) {
    const double border = std::max(2 * vertices - triangles, 0.0);
    return std::min(border + inner_share_kept * (triangles - border), most_kept * triangles);
}

/// The border stays as it is, so a level meets its neighbours at any level of theirs.
Simplified simplify(const Octree& tree, const Simplified& fine) {
    // meshoptimizer's time goes by the number of vertices, so it gets only those that are used.
    std::unordered_map<std::uint32_t, unsigned> local_of(fine.triangles.size());
    std::vector<std::uint32_t> global_of;
    std::vector<glm::vec3> positions;
    std::vector<unsigned> indices;
    for (const Triangle triangle : fine.triangles) {
        for (const std::uint32_t vertex : {triangle.x, triangle.y, triangle.z}) {
            const auto [entry, is_new] = local_of.try_emplace(vertex, global_of.size());
            if (is_new) {
                global_of.push_back(vertex);
                positions.push_back(tree.positions[vertex]);
            }
            indices.push_back(entry->second);
        }
    }
    const auto target = static_cast<std::size_t>(
        triangles_wanted(static_cast<double>(fine.triangles.size()), static_cast<double>(positions.size())));
    float error = 0;
    indices.resize(meshopt_simplify(indices.data(), indices.data(), indices.size(), &positions[0].x, positions.size(),
                                    sizeof(glm::vec3), 3 * target, 1, meshopt_SimplifyLockBorder, &error));
    // The errors of two steps are unrelated, so they add as squares.
    Simplified coarse{
        {},
        std::hypot(fine.error, error * meshopt_simplifyScale(&positions[0].x, positions.size(), sizeof(glm::vec3)))};
    if (static_cast<double>(indices.size()) > 3 * most_kept * static_cast<double>(fine.triangles.size()) ||
        indices.empty() || !std::isfinite(coarse.error)) {
        return {};
    }
    for (std::size_t i = 0; i < indices.size(); i += 3) {
        coarse.triangles.emplace_back(global_of[indices[i]], global_of[indices[i + 1]], global_of[indices[i + 2]]);
    }
    return coarse;
}

} // namespace

Octree with_levels(Octree tree, unsigned threads, Progress& progress) {
    if (!tree.levels.empty()) {
        return tree;
    }
    const std::vector<std::uint32_t> depths = depths_of(tree);
    std::vector<std::vector<std::uint32_t>> inner_at(*std::max_element(depths.begin(), depths.end()));
    double inner = 0;
    for (std::uint32_t node = 0; node < tree.nodes.size(); ++node) {
        if (!tree.nodes[node].is_leaf()) {
            inner_at[depths[node]].push_back(node);
            ++inner;
        }
    }
    std::vector<Simplified> made(tree.nodes.size());
    std::atomic<int> done = 0;
    for (auto row = inner_at.rbegin(); row != inner_at.rend(); ++row) {
        parallel_for(row->size(), threads, [&](std::size_t i) {
            progress.report("Building levels of detail", done++ / inner);
            Simplified fine;
            gather(tree, made, (*row)[i], fine);
            made[(*row)[i]] = simplify(tree, fine);
        });
    }

    const auto storage = std::make_shared<std::pair<std::vector<Level>, std::vector<Triangle>>>();
    auto& [levels, triangles] = *storage;
    for (const Simplified& each : made) {
        levels.push_back({static_cast<std::uint32_t>(triangles.size()),
                          static_cast<std::uint32_t>(each.triangles.size()), each.error});
        triangles.insert(triangles.end(), each.triangles.begin(), each.triangles.end());
    }
    tree.levels = levels;
    tree.level_triangles = triangles;
    tree.level_storage = storage;
    return tree;
}

std::vector<Piece> choose_levels(const Octree& tree, Viewpoint viewpoint, const std::optional<Frustum>& frustum) {
    std::vector<Piece> pieces;
    for (std::vector<std::uint32_t> stack{0}; !stack.empty();) {
        const std::uint32_t index = stack.back();
        stack.pop_back();
        const Node& node = tree.nodes[index];
        const Level& level = tree.levels[index];
        const double distance = glm::distance(
            viewpoint.eye, glm::clamp(viewpoint.eye, glm::dvec3(node.box.low), glm::dvec3(node.box.high)));
        const bool is_enough = level.triangle_count > 0 && level.error < viewpoint.error_per_distance * distance;
        if (is_enough || node.is_leaf()) {
            const TriangleRange triangles =
                is_enough ? TriangleRange{tree.nodes[0].triangle_count + level.first_triangle, level.triangle_count}
                          : TriangleRange{node.first_triangle, node.triangle_count};
            pieces.push_back({index, triangles, !frustum || frustum->may_hold(node.box), distance});
        }
        for (std::uint32_t child = 0; !is_enough && child < node.child_count; ++child) {
            stack.push_back(node.first_child + child);
        }
    }
    std::ranges::stable_sort(pieces, {}, &Piece::distance);
    return pieces;
}

} // namespace framelab::terrain
