#include "modules/terrain/mesh/polygons.hpp"

#include "engine/core/error.hpp"

#include <meshoptimizer.h>

#include <algorithm>
#include <cfloat>
#include <cmath>

namespace framelab::terrain {
namespace {

/// Ear clipping takes time as the square of this.
constexpr std::size_t max_corners = 10'000;

bool is_finite(glm::dvec3 point) {
    return glm::all(glm::lessThanEqual(glm::abs(point), glm::dvec3(FLT_MAX)));
}

/// Cuts off one ear after another: a corner that turns the polygon's way, and has no other corner inside its triangle.
/// A convex polygon becomes a fan.
void clip_ears(std::vector<std::uint32_t> ring, const std::vector<glm::dvec3>& at, std::vector<Triangle>& triangles) {
    const auto turn = [&](std::uint32_t a, std::uint32_t b, std::uint32_t c) {
        return glm::cross(at[b] - at[a], at[c] - at[a]);
    };
    glm::dvec3 normal{};
    for (std::size_t i = 2; i < ring.size(); ++i) {
        normal += turn(ring[0], ring[i - 1], ring[i]);
    }
    const auto side = [&](std::uint32_t a, std::uint32_t b, std::uint32_t c) {
        return glm::dot(turn(a, b, c), normal);
    };
    const auto is_ear = [&](Triangle ear) {
        return side(ear.x, ear.y, ear.z) >= 0 && std::none_of(ring.begin(), ring.end(), [&](std::uint32_t other) {
                   return at[other] != at[ear.x] && at[other] != at[ear.y] && at[other] != at[ear.z] &&
                          side(ear.x, ear.y, other) > 0 && side(ear.y, ear.z, other) > 0 &&
                          side(ear.z, ear.x, other) >= 0;
               });
    };
    // A polygon that crosses itself may have no ear. After a whole round without one, any corner will do.
    for (std::size_t tip = 1, misses = 0; ring.size() >= 3; tip %= ring.size()) {
        const Triangle ear(ring[(tip + ring.size() - 1) % ring.size()], ring[tip], ring[(tip + 1) % ring.size()]);
        if (ring.size() == 3 || misses >= ring.size() || is_ear(ear)) {
            triangles.push_back(ear);
            misses = misses >= ring.size() ? misses : 0;
            ring.erase(ring.begin() + static_cast<std::ptrdiff_t>(tip));
        } else {
            ++tip;
            ++misses;
        }
    }
}

/// Zero, unless floats would round away the detail of a typical triangle, as they do in survey coordinates.
glm::dvec3 origin_for(const std::vector<Triangle>& triangles, const std::vector<glm::dvec3>& at) {
    std::vector<glm::dvec3> places;
    std::vector<double> edges;
    for (std::size_t i = 0; i < triangles.size(); i += triangles.size() / 1000 + 1) {
        const Triangle each = triangles[i];
        places.push_back(at[each.x]);
        edges.push_back(std::max(glm::distance(at[each.x], at[each.y]), glm::distance(at[each.x], at[each.z])));
    }
    std::sort(places.begin(), places.end(), [](glm::dvec3 a, glm::dvec3 b) { return glm::length(a) < glm::length(b); });
    std::sort(edges.begin(), edges.end());
    const glm::dvec3 middle = places.empty() ? glm::dvec3(0) : glm::round(places[places.size() / 2]);
    const bool is_far = glm::length(middle) > 100 && float_spacing(middle) > edges[edges.size() / 2] / 2000;
    return is_far ? middle : glm::dvec3(0);
}

/// Makes equal positions share an index, and drops those that no triangle uses.
void weld(Mesh& mesh) {
    unsigned* indices = &mesh.triangles.front().x;
    const std::size_t count = 3 * mesh.triangles.size();
    std::vector<unsigned> remap(mesh.positions.size());
    std::vector<glm::vec3> welded(meshopt_generateVertexRemap(remap.data(), indices, count, mesh.positions.data(),
                                                              remap.size(), sizeof(glm::vec3)));
    meshopt_remapVertexBuffer(welded.data(), mesh.positions.data(), remap.size(), sizeof(glm::vec3), remap.data());
    meshopt_remapIndexBuffer(indices, indices, count, remap.data());
    mesh.positions = std::move(welded);
}

} // namespace

double float_spacing(glm::dvec3 point) {
    return std::ldexp(1.0, std::ilogb(std::max({std::abs(point.x), std::abs(point.y), std::abs(point.z), 1e-30})) - 23);
}

void Polygons::add_face(std::span<const std::int64_t> corners) {
    if (corners.size() < 3) {
        return;
    }
    if (corners.size() > max_corners) {
        fail("has a face of {} corners, and the limit is {}", corners.size(), max_corners);
    }
    for (const std::int64_t corner : corners) {
        if (corner < 0 || corner > INT32_MAX) {
            fail("is damaged: face {} names a vertex that is not there", face_sizes_.size() + 1);
        }
        corners_.push_back(static_cast<std::uint32_t>(corner));
    }
    face_sizes_.push_back(static_cast<std::uint32_t>(corners.size()));
    check_triangle_count(corners_.size() - 2 * face_sizes_.size());
}

std::vector<Triangle> Polygons::triangulated() const {
    std::vector<Triangle> triangles;
    triangles.reserve(corners_.size() - 2 * face_sizes_.size());
    const std::uint32_t* face = corners_.data();
    for (std::size_t number = 1; const std::uint32_t size : face_sizes_) {
        if (*std::max_element(face, face + size) >= vertices.size()) {
            fail("is damaged: face {} names a vertex past the last of {}", number, vertices.size());
        }
        if (size == 3) {
            triangles.emplace_back(face[0], face[1], face[2]);
        } else {
            clip_ears({face, face + size}, vertices, triangles);
        }
        face += size;
        ++number;
    }
    return triangles;
}

ImportedMesh Polygons::to_mesh() const {
    ImportedMesh imported{{.triangles = triangulated()}};
    Mesh& mesh = imported.mesh;
    mesh.skipped_triangles = std::erase_if(mesh.triangles, [&](Triangle each) {
        return !is_finite(vertices[each.x]) || !is_finite(vertices[each.y]) || !is_finite(vertices[each.z]);
    });
    const glm::dvec3 origin = origin_for(mesh.triangles, vertices);
    if (origin != glm::dvec3(0)) {
        imported.notes.push_back(fmt::format(
            "this mesh lies far from the origin, so ({}, {}, {}) is subtracted from its coordinates to keep its detail",
            origin.x, origin.y, origin.z));
    }
    mesh.positions.reserve(vertices.size());
    for (const glm::dvec3 vertex : vertices) {
        // Welding goes by bits, and adding zero turns −0 into 0.
        mesh.positions.push_back(glm::vec3(is_finite(vertex - origin) ? vertex - origin : glm::dvec3(0)) + 0.0F);
    }
    if (!mesh.triangles.empty()) {
        weld(mesh);
    }
    return imported;
}

} // namespace framelab::terrain
