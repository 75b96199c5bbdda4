#include "engine/gl/geometry.hpp"

#include "engine/platform/opengl.hpp"

#include <array>

namespace framelab::gl {
namespace {

/// OpenGL takes an offset into a buffer as a pointer.
const void* buffer_offset(std::size_t bytes) {
    return reinterpret_cast<const void*>(bytes); // NOLINT(performance-no-int-to-ptr)
}

} // namespace

void Geometry::set_vertices(std::size_t slot, std::span<const std::byte> bytes, std::size_t stride,
                            std::initializer_list<Attribute> attributes) {
    while (buffers_.size() <= slot) {
        buffers_.emplace_back(ObjectKind::buffer);
    }
    glBindVertexArray(array_.name());
    glBindBuffer(GL_ARRAY_BUFFER, buffers_[slot].name());
    glBufferData(GL_ARRAY_BUFFER, std::ssize(bytes), bytes.data(), GL_STATIC_DRAW);
    constexpr std::array<GLenum, 3> types{GL_FLOAT, GL_UNSIGNED_BYTE, GL_BYTE};
    for (const Attribute& attribute : attributes) {
        glEnableVertexAttribArray(attribute.location);
        glVertexAttribPointer(attribute.location, attribute.components, types[static_cast<std::size_t>(attribute.type)],
                              attribute.type == Component::float32 ? GL_FALSE : GL_TRUE, static_cast<GLsizei>(stride),
                              buffer_offset(attribute.offset));
    }
}

void Geometry::set_indices(std::span<const std::byte> indices, std::size_t index_size) {
    index_size_ = index_size;
    glBindVertexArray(array_.name());
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices_.name());
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, std::ssize(indices), indices.data(), GL_STATIC_DRAW);
}

void Geometry::draw_triangles(std::size_t vertex_count) const {
    glBindVertexArray(array_.name());
    glDrawArrays(GL_TRIANGLES, 0, static_cast<GLsizei>(vertex_count));
}

void Geometry::draw_lines(std::size_t vertex_count) const {
    glBindVertexArray(array_.name());
    glDrawArrays(GL_LINES, 0, static_cast<GLsizei>(vertex_count));
}

void Geometry::draw_indexed(std::size_t first_index, std::size_t index_count) const {
    glBindVertexArray(array_.name());
    glDrawElements(GL_TRIANGLES, static_cast<GLsizei>(index_count),
                   index_size_ == 2 ? GL_UNSIGNED_SHORT : GL_UNSIGNED_INT, buffer_offset(first_index * index_size_));
}

} // namespace framelab::gl
