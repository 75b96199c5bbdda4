// Vertex and index buffers, and the calls that draw them.
#pragma once

#include "engine/gl/object.hpp"

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace framelab::gl {

enum class Component { float32, unsigned_byte, signed_byte };

/// Where a vertex shader's input lies in a buffer. Bytes arrive normalised.
struct Attribute {
    unsigned location = 0;
    int components = 0;
    Component type = Component::float32;
    std::size_t offset = 0;
};

/// Vertex buffers, and an index buffer for those who want one.
class Geometry {
public:
    /// Fills vertex buffer number `slot`.
    template <typename Vertex>
    void set_vertices(std::size_t slot, std::span<const Vertex> vertices, std::initializer_list<Attribute> attributes) {
        set_vertices(slot, std::as_bytes(vertices), sizeof(Vertex), attributes);
    }
    void set_indices(std::span<const std::byte> indices, std::size_t index_size);

    void draw_triangles(std::size_t vertex_count) const;
    void draw_lines(std::size_t vertex_count) const;
    void draw_indexed(std::size_t first_index, std::size_t index_count) const;

private:
    void set_vertices(std::size_t slot, std::span<const std::byte> bytes, std::size_t stride,
                      std::initializer_list<Attribute> attributes);

    Object array_{ObjectKind::vertex_array};
    std::vector<Object> buffers_;
    Object indices_{ObjectKind::buffer};
    std::size_t index_size_ = 4;
};

} // namespace framelab::gl
