#include "modules/terrain/mesh/landscape.hpp"
#include "modules/terrain/octree/file.hpp"
#include "modules/terrain/octree/levels.hpp"
#include "support.hpp"

#include <map>

namespace framelab::terrain {
namespace {

Octree landscape_with_levels(unsigned threads = 2) {
    Progress progress;
    return with_levels(build_octree(generate_landscape(64), 128, 1), threads, progress);
}

/// The edges that no triangle runs along the other way.
std::map<std::pair<unsigned, unsigned>, int> open_edges(const Octree& tree, const std::vector<Piece>& pieces) {
    std::map<std::pair<unsigned, unsigned>, int> edges;
    for (const Piece& piece : pieces) {
        for (std::size_t i = piece.triangles.first; i < piece.triangles.first + piece.triangles.count; ++i) {
            const Triangle triangle = tree.triangle(i);
            for (int corner = 0; corner < 3; ++corner) {
                const unsigned from = triangle[corner];
                const unsigned to = triangle[(corner + 1) % 3];
                edges[std::minmax(from, to)] += from < to ? 1 : -1;
            }
        }
    }
    std::erase_if(edges, [](const auto& edge) { return edge.second == 0; });
    return edges;
}

/// How far a point lies from the plane of the level's triangle that is above or below it.
std::optional<double> distance_to_level(const Octree& tree, const Level& level, glm::dvec3 point) {
    for (const Triangle triangle : tree.level_triangles.subspan(level.first_triangle, level.triangle_count)) {
        const glm::dvec3 a = glm::dvec3(tree.positions[triangle.x]) - point;
        const glm::dvec3 b = glm::dvec3(tree.positions[triangle.y]) - point;
        const glm::dvec3 c = glm::dvec3(tree.positions[triangle.z]) - point;
        const glm::dvec3 normal = glm::cross(b - a, c - a);
        if (normal.y > 0 && std::min({glm::cross(a, b).y, glm::cross(b, c).y, glm::cross(c, a).y}) >= 0) {
            return std::abs(glm::dot(glm::normalize(normal), a));
        }
    }
    return std::nullopt;
}

} // namespace

using Levels = InFolder;

TEST_F(Levels, NearlyAllOfTheGroundLiesWithinALevelsError) {
    const Octree tree = landscape_with_levels();
    int points = 0;
    int within = 0;
    double worst = 0;
    for (std::size_t i = 0; i < tree.nodes.size(); ++i) {
        const Level& level = tree.levels[i];
        for (const Triangle fine : tree.triangles.subspan(tree.nodes[i].first_triangle, tree.nodes[i].triangle_count)) {
            if (const auto distance = distance_to_level(tree, level, tree.positions[fine.x])) {
                ++points;
                within += *distance <= level.error + 1e-6 ? 1 : 0;
                worst = std::max(worst, *distance / (level.error + 1e-6));
            }
        }
    }
    ASSERT_GT(points, tree.triangles.size());
    EXPECT_GT(within, 0.99 * points);
    EXPECT_LT(worst, 2.5);
}

TEST_F(Levels, ALockedBorderLeavesTrianglesForTheGroundInside) {
    Progress progress;
    const Octree tree = with_levels(build_octree(generate_landscape(256), 256, 2), 2, progress);
    constexpr std::uint32_t border_edges = 4 * 256;
    EXPECT_GT(tree.levels[0].triangle_count, 1.5 * border_edges);
    EXPECT_LT(tree.levels[0].triangle_count, tree.triangles.size() / 16);
    EXPECT_LT(tree.levels[0].error, tree.nodes[0].box.extent().x / 100);
}

TEST_F(Levels, AnyChoiceLeavesOnlyTheTerrainsOwnEdgeOpen) {
    const Octree tree = landscape_with_levels();
    const auto outline = open_edges(tree, choose_levels(tree, {{}, 0}, std::nullopt));
    ASSERT_EQ(outline.size(), 4 * 64);
    const Bounds box = tree.nodes[0].box;
    for (const double error : {0.002, 0.02, 0.2, 20.0}) {
        const std::vector<Piece> pieces = choose_levels(tree, {box.high + 1.0F, error}, std::nullopt);
        EXPECT_EQ(open_edges(tree, pieces), outline) << error;
    }
    EXPECT_LT(choose_levels(tree, {box.high + 1.0F, 20}, std::nullopt).size(), tree.nodes.size() / 8);
}

TEST_F(Levels, AreTheSameOnAnyThreadsAndSurviveAFile) {
    const Octree tree = landscape_with_levels();
    EXPECT_THAT(tree.level_triangles.size(),
                testing::AllOf(testing::Gt(0), testing::Lt(tree.triangles.size() * 89 / 100)));
    OutputFile file("levels.oct");
    write_octree(landscape_with_levels(1), file);
    const Octree read = read_octree("levels.oct");
    EXPECT_TRUE(std::equal(read.level_triangles.begin(), read.level_triangles.end(), tree.level_triangles.begin(),
                           tree.level_triangles.end()));
    EXPECT_EQ(hash_of(std::as_bytes(read.levels)), hash_of(std::as_bytes(tree.levels)));
}

} // namespace framelab::terrain
