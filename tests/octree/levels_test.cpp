#include "mesh/landscape.hpp"
#include "octree/file.hpp"
#include "octree/levels.hpp"
#include "support.hpp"

#include <map>

namespace framelab {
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
            const Triangle triangle =
                i < tree.triangles.size() ? tree.triangles[i] : tree.level_triangles[i - tree.triangles.size()];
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

} // namespace

TEST(Levels, AnyChoiceLeavesOnlyTheTerrainsOwnEdgeOpen) {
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

TEST(Levels, AreTheSameOnAnyThreadsAndSurviveAFile) {
    const Octree tree = landscape_with_levels();
    EXPECT_THAT(tree.level_triangles.size(),
                testing::AllOf(testing::Gt(0), testing::Lt(tree.triangles.size() * 82 / 100)));
    OutputFile file("levels.oct");
    write_octree(landscape_with_levels(1), file);
    const Octree read = read_octree("levels.oct");
    EXPECT_TRUE(std::equal(read.level_triangles.begin(), read.level_triangles.end(), tree.level_triangles.begin(),
                           tree.level_triangles.end()));
    EXPECT_EQ(hash_of(std::as_bytes(read.levels)), hash_of(std::as_bytes(tree.levels)));
}

} // namespace framelab
