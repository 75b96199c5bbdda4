#pragma once

#include "modules/terrain/mesh/mesh.hpp"

namespace framelab::terrain {

/// Faces as a file gives them, in double precision, on their way to becoming a Mesh. Errors give the cause alone.
class Polygons {
public:
    std::vector<glm::dvec3> vertices;

    /// Corners count from 0, and their vertices may be added later. Points and lines are left out.
    void add_face(std::span<const std::int64_t> corners);

    /// Splits the faces into triangles, and shares equal vertices. A mesh that lies too far from the origin for 32-bit
    /// floats is moved there.
    [[nodiscard]] ImportedMesh to_mesh() const;

private:
    [[nodiscard]] std::vector<Triangle> triangulated() const;

    std::vector<std::uint32_t> corners_;
    std::vector<std::uint32_t> face_sizes_;
};

/// The distance from one 32-bit float to the next, at a point's largest coordinate.
[[nodiscard]] double float_spacing(glm::dvec3 point);

} // namespace framelab::terrain
