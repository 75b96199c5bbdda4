#include "engine/platform/huge_pages.hpp"
#include "engine/platform/parallel.hpp"
#include "modules/terrain/octree/octree.hpp"

#include <array>
#include <memory>
#include <utility>

// One counting sort by Morton cell makes up to five levels of the tree at once. A cell that is still too full is
// sorted again inside its own cube, so no fixed width of key limits the depth.

namespace framelab::terrain {
namespace {

constexpr int most_levels = 5;
using Cell = std::uint16_t;

/// Each bit of an index moved to every third place.
constexpr std::array<Cell, 1 << most_levels> spread_bits = [] {
    std::array<Cell, 1 << most_levels> table{};
    for (unsigned i = 0; i < table.size(); ++i) {
        for (unsigned bit = 0; bit < most_levels; ++bit) {
            table[i] |= static_cast<Cell>((i >> bit & 1U) << (3 * bit));
        }
    }
    return table;
}();

/// In the space of the sums of a triangle's corners, which are three times its centroid.
struct Cube {
    glm::dvec3 low{};
    double side = 0;

    [[nodiscard]] static Cube around(glm::dvec3 low, glm::dvec3 high) {
        return {low, std::max({high.x - low.x, high.y - low.y, high.z - low.z})};
    }
    [[nodiscard]] Cube octant(std::size_t i) const {
        return {low + glm::dvec3(i & 1, i >> 1 & 1, i >> 2) * (side / 2), side / 2};
    }
};

/// A node whose triangles are in place, and whose subtree is still to be made.
struct Pending {
    std::uint32_t node;
    Cube cube;
};

/// Memory that is not cleared first, in huge pages where the system has them: faults cost as much as the sort.
template <typename T>
std::shared_ptr<T> allocate_array(std::size_t count) {

    const std::align_val_t alignment{count * sizeof(T) >= huge_page ? huge_page : alignof(std::max_align_t)};
    void* memory = operator new(count * sizeof(T), alignment);
    ask_for_huge_pages(memory, count * sizeof(T));
    return {static_cast<T*>(memory), [alignment](T* array) { operator delete(array, alignment); }};
}

class Builder {
public:
    Builder(std::span<const glm::vec3> positions, std::span<Triangle> output, std::uint32_t limit)
        : positions_(positions), output_(output), limit_(limit) {}

    /// The subtree of `root`, whose triangles are `source`, with its root first. `source` must not lie in the output.
    [[nodiscard]] std::vector<Node> subtree(Node root, std::span<const Triangle> source, Cube cube,
                                            unsigned threads) const {
        std::vector<Node> nodes{root};
        std::vector<Pending> pending;
        const std::vector<std::uint32_t> starts = sort_into_cells(source, root.first_triangle, cube, threads);
        grow(nodes, 0, starts, cube, pending);
        if (nodes.size() == 1 && root.triangle_count > limit_) {
            // All in one cell: close in on the centroids, or if they are one point, share them out by number.
            const Cube tight = centroid_cube(source);
            if (tight.side > 0) {
                return subtree(root, source, tight, threads);
            }
            pending.clear();
            grow(nodes, 0, even_starts(root), tight, pending);
        }

        std::vector<std::vector<Node>> finished(pending.size());
        parallel_for(pending.size(), threads, [&](std::size_t i) {
            Node& node = nodes[pending[i].node];
            const std::span<const Triangle> own = output_.subspan(node.first_triangle, node.triangle_count);
            if (node.triangle_count <= limit_) {
                node.box = box_of(own);
            } else {
                const bool most_of_all = node.triangle_count > root.triangle_count / 2;
                finished[i] =
                    subtree(node, std::vector(own.begin(), own.end()), pending[i].cube, most_of_all ? threads : 1);
            }
        });
        const std::size_t own_nodes = nodes.size();
        for (std::size_t i = 0; i < pending.size(); ++i) {
            graft(nodes, pending[i].node, finished[i]);
        }
        for (std::size_t i = own_nodes; i-- > 0;) {
            for (const Node& child : std::span(nodes).subspan(nodes[i].first_child, nodes[i].child_count)) {
                nodes[i].box.include(child.box);
            }
        }
        return nodes;
    }

private:
    [[nodiscard]] glm::dvec3 corner_sum(Triangle triangle) const {
        return glm::dvec3(positions_[triangle.x]) + glm::dvec3(positions_[triangle.y]) +
               glm::dvec3(positions_[triangle.z]);
    }

    [[nodiscard]] Cube centroid_cube(std::span<const Triangle> triangles) const {
        glm::dvec3 low(INFINITY);
        glm::dvec3 high(-INFINITY);
        for (const Triangle triangle : triangles) {
            low = glm::min(low, corner_sum(triangle));
            high = glm::max(high, corner_sum(triangle));
        }
        return Cube::around(low, high);
    }

    [[nodiscard]] Bounds box_of(std::span<const Triangle> triangles) const {
        Bounds box;
        for (const Triangle triangle : triangles) {
            const glm::vec3 a = positions_[triangle.x];
            const glm::vec3 b = positions_[triangle.y];
            const glm::vec3 c = positions_[triangle.z];
            box.include(Bounds{glm::min(glm::min(a, b), c), glm::max(glm::max(a, b), c)});
        }
        return box;
    }

    [[nodiscard]] static std::vector<std::uint32_t> even_starts(const Node& node) {
        std::vector<std::uint32_t> starts(9);
        for (std::uint64_t i = 0; i < starts.size(); ++i) {
            starts[i] = node.first_triangle + static_cast<std::uint32_t>(node.triangle_count * i / 8);
        }
        return starts;
    }

    /// A stable counting sort into the output from `first` on. Gives where each cell starts, and where the last ends.
    [[nodiscard]] std::vector<std::uint32_t> sort_into_cells(std::span<const Triangle> source, std::uint32_t first,
                                                             Cube cube, unsigned threads) const {
        // A surface fills about four of a node's eight children.
        int levels = 1;
        while (levels < most_levels && (source.size() >> (2 * levels)) > limit_) {
            ++levels;
        }
        const std::size_t cell_count = std::size_t{1} << (3 * levels);
        const double scale = cube.side > 0 ? (1 << levels) / cube.side : 0;
        const auto last = static_cast<double>((1 << levels) - 1);
        const std::size_t parts = std::min<std::size_t>(threads, source.size() / 50'000 + 1);
        const auto part_start = [&](std::size_t part) { return source.size() * part / parts; };

        const std::shared_ptr<Cell> cell_memory = allocate_array<Cell>(source.size());
        Cell* const cells = cell_memory.get();
        std::vector<std::vector<std::uint32_t>> next(parts, std::vector<std::uint32_t>(cell_count));
        parallel_for(parts, threads, [&](std::size_t part) {
            std::uint32_t* const counts = next[part].data();
            for (std::size_t i = part_start(part), end = part_start(part + 1); i < end; ++i) {
                const glm::ivec3 place = glm::clamp((corner_sum(source[i]) - cube.low) * scale, 0.0, last);
                cells[i] =
                    static_cast<Cell>(spread_bits[place.x] | spread_bits[place.y] << 1 | spread_bits[place.z] << 2);
                ++counts[cells[i]];
            }
        });
        std::vector<std::uint32_t> starts(cell_count + 1, first);
        for (std::size_t cell = 0; cell < cell_count; ++cell) {
            for (std::vector<std::uint32_t>& counts : next) {
                first += std::exchange(counts[cell], first);
            }
            starts[cell + 1] = first;
        }
        parallel_for(parts, threads, [&](std::size_t part) {
            std::uint32_t* const places = next[part].data();
            for (std::size_t i = part_start(part), end = part_start(part + 1); i < end; ++i) {
                output_[places[cells[i]]++] = source[i];
            }
        });
        return starts;
    }

    /// Makes the nodes under `index` from the cells that `starts` bounds. A node with one child is that child.
    void grow(std::vector<Node>& nodes, std::uint32_t index, std::span<const std::uint32_t> starts, Cube cube,
              std::vector<Pending>& pending) const {
        const std::size_t eighth = (starts.size() - 1) / 8;
        if (eighth == 0 || nodes[index].triangle_count <= limit_) {
            pending.push_back({index, cube});
            return;
        }
        const auto cells_of = [&](std::size_t octant) { return starts.subspan(octant * eighth, eighth + 1); };
        const auto count_in = [&](std::size_t octant) { return cells_of(octant).back() - cells_of(octant).front(); };
        auto child = static_cast<std::uint32_t>(nodes.size());
        for (std::size_t octant = 0; octant < 8; ++octant) {
            if (count_in(octant) == nodes[index].triangle_count) {
                grow(nodes, index, cells_of(octant), cube.octant(octant), pending);
                return;
            }
            if (count_in(octant) > 0) {
                nodes.push_back(
                    {.box = {}, .first_triangle = cells_of(octant).front(), .triangle_count = count_in(octant)});
            }
        }
        nodes[index].first_child = child;
        nodes[index].child_count = static_cast<std::uint32_t>(nodes.size()) - child;
        for (std::size_t octant = 0; octant < 8; ++octant) {
            if (count_in(octant) > 0) {
                grow(nodes, child++, cells_of(octant), cube.octant(octant), pending);
            }
        }
    }

    static void graft(std::vector<Node>& nodes, std::uint32_t index, const std::vector<Node>& branch) {
        const auto shift = static_cast<std::uint32_t>(nodes.size() - 1);
        for (std::size_t i = 0; i < branch.size(); ++i) {
            Node& placed = i == 0 ? nodes[index] = branch[i] : nodes.emplace_back(branch[i]);
            placed.first_child += placed.is_leaf() ? 0 : shift;
        }
    }

    std::span<const glm::vec3> positions_;
    std::span<Triangle> output_;
    std::uint32_t limit_;
};

} // namespace

Octree build_octree(Mesh mesh, std::uint32_t max_triangles, unsigned threads) {
    struct Storage {
        std::vector<glm::vec3> positions;
        std::vector<std::uint32_t> normals;
        std::shared_ptr<Triangle> triangles;
        std::vector<Node> nodes;
    };
    const auto storage = std::make_shared<Storage>(Storage{
        std::move(mesh.positions), std::move(mesh.normals), allocate_array<Triangle>(mesh.triangles.size()), {}});
    const std::span<Triangle> sorted(storage->triangles.get(), mesh.triangles.size());

    // The root is a cube, not the mesh's box, so that a flat terrain is not sliced by height.
    Bounds bounds;
    for (const glm::vec3 position : storage->positions) {
        bounds.include(position);
    }
    const Node root{.box = {}, .triangle_count = static_cast<std::uint32_t>(sorted.size())};
    storage->nodes = Builder(storage->positions, sorted, max_triangles)
                         .subtree(root, mesh.triangles,
                                  Cube::around(3.0 * glm::dvec3(bounds.low), 3.0 * glm::dvec3(bounds.high)), threads);
    return {storage->positions,     storage->normals, sorted, storage->nodes,
            mesh.skipped_triangles, max_triangles,    "{}",   storage};
}

} // namespace framelab::terrain
