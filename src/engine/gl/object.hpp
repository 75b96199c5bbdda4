// The move-only owner of one OpenGL object.
#pragma once

#include <string>
#include <string_view>
#include <utility>

namespace framelab::gl {

enum class ObjectKind { texture, renderbuffer, framebuffer, buffer, vertex_array, query, program };

/// Owns the name of one OpenGL object.
class Object {
public:
    explicit Object(ObjectKind kind);
    Object(Object&& other) noexcept : kind_(other.kind_), name_(std::exchange(other.name_, 0)) {}
    Object& operator=(Object&& other) noexcept {
        std::swap(kind_, other.kind_);
        std::swap(name_, other.name_);
        return *this;
    }
    ~Object();

    [[nodiscard]] unsigned name() const { return name_; }

private:
    ObjectKind kind_;
    unsigned name_ = 0;
};

/// How many objects exist, for finding leaks. Programs are left out: each is compiled once, and kept.
[[nodiscard]] int live_objects();
/// Throws if OpenGL has recorded an error, naming what was being done.
void check_errors(std::string_view doing);
/// Starts on everything that was drawn.
void flush();
/// Waits until everything that was drawn is done. It stalls a GPU, so it is for benchmarks alone.
void finish();
[[nodiscard]] std::string renderer_name();
/// Whether pixels are shaded on the CPU.
[[nodiscard]] bool is_software_renderer();

} // namespace framelab::gl
