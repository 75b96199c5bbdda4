#include "engine/core/random.hpp"
#include "fuzz/targets.hpp"
#include "modules/terrain/mesh/landscape.hpp"
#include "modules/terrain/octree/load.hpp"
#include "modules/terrain/scene/flight.hpp"
#include "modules/terrain/scene/guides.hpp"
#include "support.hpp"

#include <glm/gtc/constants.hpp>

#include <numeric>
#include <set>

namespace framelab::terrain {
namespace {

Mesh scattered_triangles(std::uint64_t seed, std::uint32_t count) {
    Random random(seed);
    const auto point = [&](float reach) {
        return glm::vec3{random(-reach, reach), random(-reach, reach), random(-reach, reach)};
    };
    Mesh mesh;
    for (std::uint32_t i = 0; i < count; ++i) {
        const glm::vec3 centre = point(random(0, 1));
        mesh.positions.insert(mesh.positions.end(), {centre + point(0.1F), centre + point(0.1F), centre + point(0.1F)});
        mesh.triangles.emplace_back(3 * i, 3 * i + 1, 3 * i + 2);
    }
    return mesh;
}

/// The same triangles, no leaf over the limit, and every box tight.
bool is_tree_of(const Octree& tree, const Mesh& mesh) {
    const auto sorted = [](std::span<const Triangle> triangles) {
        std::vector<Triangle> copy(triangles.begin(), triangles.end());
        std::sort(copy.begin(), copy.end(),
                  [](Triangle a, Triangle b) { return std::tie(a.x, a.y, a.z) < std::tie(b.x, b.y, b.z); });
        return copy;
    };
    return sorted(tree.triangles) == sorted(mesh.triangles) && shape_of(tree).largest_leaf <= tree.max_triangles &&
           std::all_of(tree.nodes.begin(), tree.nodes.end(), [&](const Node& node) {
               Bounds box;
               for (const Triangle triangle : tree.triangles.subspan(node.first_triangle, node.triangle_count)) {
                   for (int corner = 0; corner < 3; ++corner) {
                       box.include(tree.positions[triangle[corner]]);
                   }
               }
               return box == node.box;
           });
}

std::string saved(const Octree& tree) {
    OutputFile file("saved.oct");
    write_octree(tree, file);
    return read_file("saved.oct");
}

} // namespace

TEST(Octree, CullingNeverLosesATriangle) {
    EXPECT_TRUE(rc::check([](std::uint64_t seed) {
        const Mesh mesh = scattered_triangles(seed, *rc::gen::inRange(1U, 1500U));
        const Octree tree = build_octree(mesh, *rc::gen::inRange(1U, 40U), 2);
        RC_ASSERT(is_tree_of(tree, mesh));
        Random random(seed + 1);
        const Frustum frustum(
            Pose{{random(-1, 1), random(-1, 1), random(-1, 1)}, random(0, 360), random(-80, 80)}.to_clip(
                {16, 9}, random(0.3F, 3)));
        const Visible visible = cull(tree, frustum);
        for (std::uint32_t i = 0; i < tree.triangles.size(); ++i) {
            const Triangle t = tree.triangles[i];
            RC_ASSERT(visible.overlaps({i, 1}) ||
                      !frustum.touches({tree.positions[t.x], tree.positions[t.y], tree.positions[t.z]}));
        }
    }));
}

TEST(Octree, CullingKeepsTheOrderInWhichTrianglesAreDrawn) {
    const Octree tree = build_octree(generate_landscape(100), 64, 2);
    const Flight flight(tree);
    const auto order = [&](const Visible& visible) {
        std::vector<std::uint32_t> triangles;
        for (const TriangleRange range : near_to_far(tree, visible, {700, 50, 300})) {
            triangles.resize(triangles.size() + range.count);
            std::iota(triangles.end() - range.count, triangles.end(), range.first);
        }
        return triangles;
    };
    const Visible visible = cull(tree, Frustum(Pose{{0, 0.1, 0}, 30, -10}.to_clip({16, 9}) * flight.to_fitted()));
    std::vector<std::uint32_t> all = order(everything(tree));
    EXPECT_EQ(std::set(all.begin(), all.end()).size(), tree.triangles.size());
    EXPECT_FALSE(std::is_sorted(all.begin(), all.end()));
    EXPECT_GT(std::erase_if(all, [&](std::uint32_t triangle) { return !visible.overlaps({triangle, 1}); }), 0);
    EXPECT_EQ(all.size(), visible.triangles);
    EXPECT_EQ(order(visible), all);
}

TEST(Octree, AFrustumTouchesATriangleWithNoCornerInside) {
    const Frustum frustum(Pose{}.to_clip({1, 1}));
    EXPECT_TRUE(frustum.touches({{{-9, -9, -1}, {9, -9, -1}, {0, 9, -1}}}));
    EXPECT_FALSE(frustum.touches({{{0.9, 0, -1}, {0, 0.9, -1}, {9, 9, -1}}}));
}

TEST(Octree, TheLimitHoldsOnAwkwardMeshes) {
    Mesh identical = scattered_triangles(1, 1);
    identical.triangles.resize(10'000, identical.triangles[0]);
    Mesh flat = generate_landscape(60);
    orient(flat, {.height_scale = 1e-30});
    Mesh outlier = generate_landscape(60);
    outlier.positions[0].x = 3e38F;
    for (const Mesh& mesh : {identical, flat, outlier}) {
        EXPECT_TRUE(is_tree_of(build_octree(mesh, 64, 2), mesh));
    }
}

TEST(Octree, ASquareGridSplitsAtItsCentre) {
    const TreeShape shape =
        shape_of(build_octree(mesh_from_heights({65, 65}, std::vector<float>(std::size_t{65} * 65), {1, 1}), 128, 1));
    EXPECT_EQ(std::tuple(shape.leaves, shape.depth, shape.largest_leaf), std::tuple(64U, 3U, 128U));
}

using OctreeFile = InFolder;

TEST_F(OctreeFile, IsTheSameOnAnyNumberOfThreadsAndReadsBack) {
    const Mesh mesh = generate_landscape(240);
    const std::string file = saved(build_octree(mesh, 256, 1));
    EXPECT_TRUE(file == saved(build_octree(mesh, 256, 3)));
    EXPECT_TRUE(is_tree_of(read_octree("saved.oct"), mesh));
}

TEST_F(OctreeFile, EveryChangedByteIsRefusedOrHarmlessWithItsChecksumMended) {
    const std::string file = saved(build_octree(generate_landscape(3), 4, 1));
    for (std::size_t i = 0; i < file.size(); ++i) {
        std::string damaged = file;
        damaged[i] = static_cast<char>(damaged[i] ^ 0x41);
        EXPECT_THROW(static_cast<void>(parse_octree(bytes_of(damaged))), Error) << i;
        fuzz::try_input("octree", bytes_of(damaged));
    }
}

TEST_F(OctreeFile, OfVersionOneStillOpens) {
    const Octree tree = read_octree(SOURCE_FOLDER "/tests/data/version-1.oct");
    EXPECT_EQ(tree.triangles.size(), 32);
    EXPECT_EQ(tree.nodes[0].box, (Bounds{{0, 0, 0}, {4, 1, 4}}));
}

TEST_F(OctreeFile, OfVersionTwoStillOpensWithItsLevels) {
    const Octree tree = read_octree(SOURCE_FOLDER "/tests/data/version-2.oct");
    EXPECT_EQ(tree.triangles.size(), 512);
    EXPECT_GT(tree.levels[0].triangle_count, 0);
}

TEST_F(OctreeFile, TheCacheFollowsContentAndSettingsAndSurvivesDamage) {
    Progress progress;
    const auto load = [&](BuildOptions options = {}) {
        return load_octree_cached("a.obj", options, "cache", progress);
    };
    write_file("a.obj", grid_obj(5));
    EXPECT_EQ(load().cache, CacheUse::miss);
    write_file("a.obj", grid_obj(5));
    EXPECT_EQ(load().cache, CacheUse::hit);
    write_file(*std::filesystem::directory_iterator("cache"), "damage");
    EXPECT_THAT(load().cache_notes, testing::ElementsAre(HasSubstr("rebuilt")));
    EXPECT_EQ(load({.max_triangles = 9}).cache, CacheUse::miss);
    write_file("a.obj", grid_obj(5, 1));
    EXPECT_EQ(load().cache, CacheUse::miss);
    EXPECT_THAT(load_octree_cached("a.obj", {}, "a.obj/cache", progress).cache_notes,
                testing::ElementsAre(HasSubstr("not cached")));

    write_file("cache/mine.oct", saved(load().tree));
    trim_cache("cache", 0, {});
    EXPECT_EQ(files_in("cache"), 1);
    EXPECT_TRUE(std::filesystem::exists("cache/mine.oct"));
}

TEST(Octree, FromOutsideBothTheCameraAndWhatItLooksAtAreInView) {
    // The first is circled, and the second flown over.
    for (const int cells : {8, 64}) {
        const Flight flight(build_octree(generate_landscape(cells), 256, 1));
        for (Duration time{}; time < 60s; time += 1s) {
            const Pose camera = flight.pose_at(time);
            const Frustum seen(looking_at(camera).to_clip({16, 9}));
            for (const glm::vec3 point : {glm::vec3(camera.eye), glm::vec3(0)}) {
                EXPECT_TRUE(seen.may_hold({point, point})) << cells << ' ' << in_seconds(time);
            }
        }
    }
}

TEST(Flight, CirclesAFlatClosedMeshAndFliesOverAnOpenOne) {
    const auto eye_distance = [](double turns_of_tube) {
        constexpr int steps = 60;
        Mesh torus = mesh_from_heights({steps + 1, steps + 1}, std::vector<float>((steps + 1) * std::size_t{steps + 1}),
                                       glm::vec2(1.0F / steps));
        for (glm::vec3& at : torus.positions) {
            const glm::dvec2 angle = glm::two_pi<double>() * glm::dvec2(at.x, at.z * turns_of_tube);
            const double radius = 1 + 0.2 * std::cos(angle.y);
            at = glm::dvec3(radius * std::cos(angle.x), 0.2 * std::sin(angle.y), radius * std::sin(angle.x));
        }
        return glm::length(Flight(build_octree(torus, 256, 1)).pose_at(0s).eye);
    };
    EXPECT_GT(eye_distance(1), 2);
    EXPECT_LT(eye_distance(0.5), 1);
}

} // namespace framelab::terrain
