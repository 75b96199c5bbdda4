#include "modules/terrain/octree/file.hpp"

#include "engine/core/error.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstring>
#include <memory>

namespace framelab::terrain {
namespace {

static_assert(std::endian::native == std::endian::little, "the arrays of a file are used as they lie");
static_assert(sizeof(Node) == 40 && sizeof(Level) == 12 && sizeof(Triangle) == 12 && sizeof(glm::vec3) == 12);

struct Header {
    std::array<char, 8> magic{};
    std::uint64_t checksum = 0; ///< of all that follows it
    std::uint32_t version = 0;
    std::uint32_t max_triangles = 0;
    std::uint64_t skipped_triangles = 0;
    std::uint32_t vertices = 0;
    std::uint32_t normals = 0;
    std::uint32_t triangles = 0;
    std::uint32_t nodes = 0;
    std::uint32_t provenance_bytes = 0;
    std::uint32_t levels = 0; ///< this and the next are 0 in version 1
    std::uint32_t level_triangles = 0;
    std::uint32_t reserved = 0;
};
static_assert(sizeof(Header) == 64);
constexpr std::size_t checked_from = offsetof(Header, version);

template <typename T>
std::span<const T> take_array(Bytes& rest, std::size_t count) {
    const std::span<const T> array(reinterpret_cast<const T*>(rest.data()), count);
    rest = rest.subspan(array.size_bytes());
    return array;
}

bool is_sound(const Bounds& box) {
    const glm::dvec3 extent = box.extent();
    return std::isfinite(extent.x + extent.y + extent.z) && glm::all(glm::greaterThanEqual(extent, glm::dvec3(0)));
}

/// Children come after their parent and share out its triangles exactly, and each has one parent: so it is a tree.
void check_nodes(const Octree& tree) {
    std::vector<bool> has_parent(tree.nodes.size());
    bool sound = tree.nodes[0].first_triangle == 0 && tree.nodes[0].triangle_count == tree.triangles.size();
    for (std::size_t i = 0; i < tree.nodes.size(); ++i) {
        const Node& node = tree.nodes[i];
        sound = sound && has_parent[i] == (i > 0) && node.triangle_count > 0 && is_sound(node.box) &&
                node.child_count <= 8 &&
                (node.is_leaf()
                     ? node.first_child == 0 && node.triangle_count <= tree.max_triangles
                     : node.first_child > i && std::uint64_t{node.first_child} + node.child_count <= tree.nodes.size());
        std::uint64_t next = node.first_triangle;
        for (std::uint32_t child = node.first_child; sound && child < node.first_child + node.child_count; ++child) {
            sound = !has_parent[child] && tree.nodes[child].first_triangle == next;
            has_parent[child] = true;
            next += tree.nodes[child].triangle_count;
        }
        if (!sound || (!node.is_leaf() && next != std::uint64_t{node.first_triangle} + node.triangle_count)) {
            fail("is damaged: node {} does not fit into its tree", i);
        }
    }
}

void check_levels(const Octree& tree) {
    for (const Level& level : tree.levels) {
        if (std::uint64_t{level.first_triangle} + level.triangle_count > tree.level_triangles.size() ||
            !(level.error >= 0)) {
            fail("is damaged: the level of node {} does not fit into it", &level - tree.levels.data());
        }
    }
}

void check_mesh(const Octree& tree) {
    std::uint32_t highest = 0;
    for (const std::span<const Triangle> triangles : {tree.triangles, tree.level_triangles}) {
        for (const Triangle triangle : triangles) {
            highest = std::max(highest, std::max(triangle.x, std::max(triangle.y, triangle.z)));
        }
    }
    if (highest >= tree.positions.size()) {
        fail("is damaged: a triangle names vertex {} of {}", highest, tree.positions.size());
    }
    unsigned unusable = 0;
    for (const glm::vec3 position : tree.positions) {
        unusable |= static_cast<unsigned>(std::isnan(position.x * 0 + position.y * 0 + position.z * 0));
    }
    if (unusable != 0) {
        fail("is damaged: a vertex is not finite");
    }
}

} // namespace

void write_octree(const Octree& tree, OutputFile& file) {
    const auto count = [](const auto& array) { return static_cast<std::uint32_t>(array.size()); };
    Header header{.version = octree_version,
                  .max_triangles = tree.max_triangles,
                  .skipped_triangles = tree.skipped_triangles,
                  .vertices = count(tree.positions),
                  .normals = count(tree.normals),
                  .triangles = count(tree.triangles),
                  .nodes = count(tree.nodes),
                  .provenance_bytes = count(tree.provenance),
                  .levels = count(tree.levels),
                  .level_triangles = count(tree.level_triangles)};
    std::copy(octree_magic.begin(), octree_magic.end(), header.magic.begin());
    const Bytes header_bytes = std::as_bytes(std::span(&header, 1));
    const std::array<Bytes, 8> checked{header_bytes.subspan(checked_from),  std::as_bytes(tree.positions),
                                       std::as_bytes(tree.normals),         std::as_bytes(tree.triangles),
                                       std::as_bytes(tree.nodes),           std::as_bytes(tree.levels),
                                       std::as_bytes(tree.level_triangles), bytes_of(tree.provenance)};
    Hasher hasher;
    for (const Bytes part : checked) {
        hasher.add(part);
    }
    header.checksum = hasher.result();
    file.write(header_bytes.first(checked_from));
    for (const Bytes part : checked) {
        file.write(part);
    }
    file.commit();
}

Octree parse_octree(Bytes file) {
    Header header;
    std::copy_n(file.begin(), std::min(file.size(), sizeof header),
                std::as_writable_bytes(std::span(&header, 1)).begin());
    if (!std::equal(octree_magic.begin(), octree_magic.end(), header.magic.begin())) {
        fail("{}", file.empty() ? "is empty" : "is not an octree file, or is damaged at its start");
    }
    if (header.version > octree_version) {
        fail("is damaged or in a newer format, version {}, and this framelab reads up to {}", header.version,
             octree_version);
    }
    const std::uint64_t promised = sizeof header + sizeof(glm::vec3) * header.vertices +
                                   sizeof(std::uint32_t) * header.normals + sizeof(Triangle) * header.triangles +
                                   sizeof(Node) * header.nodes + sizeof(Level) * header.levels +
                                   sizeof(Triangle) * header.level_triangles + header.provenance_bytes;
    if (file.size() != promised) {
        fail("is {}: it has {} bytes, and its header promises {}", file.size() < promised ? "cut off" : "damaged",
             file.size(), promised);
    }
    if (hash_of(file.subspan(checked_from)) != header.checksum) {
        fail("is damaged: its checksum does not match");
    }
    if (header.version == 0 || header.nodes == 0 || (header.normals != 0 && header.normals != header.vertices) ||
        (header.levels != 0 && header.levels != header.nodes)) {
        fail("is damaged: the counts in its header do not fit together");
    }
    check_triangle_count(header.triangles);

    Bytes rest = file.subspan(sizeof header);
    Octree tree;
    tree.positions = take_array<glm::vec3>(rest, header.vertices);
    tree.normals = take_array<std::uint32_t>(rest, header.normals);
    tree.triangles = take_array<Triangle>(rest, header.triangles);
    tree.nodes = take_array<Node>(rest, header.nodes);
    tree.levels = take_array<Level>(rest, header.levels);
    tree.level_triangles = take_array<Triangle>(rest, header.level_triangles);
    tree.provenance.assign(reinterpret_cast<const char*>(rest.data()), rest.size());
    tree.skipped_triangles = header.skipped_triangles;
    tree.max_triangles = header.max_triangles;
    check_nodes(tree);
    check_levels(tree);
    check_mesh(tree);
    return tree;
}

Octree read_octree(const Path& path) {
    const auto file = std::make_shared<InputFile>(path);
    Octree tree = parse_octree(file->bytes());
    tree.storage = file;
    return tree;
}

} // namespace framelab::terrain
