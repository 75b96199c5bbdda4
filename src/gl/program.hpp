#pragma once

#include "gl/object.hpp"

#include <glm/glm.hpp>

#include <map>
#include <span>
#include <string>
#include <string_view>

namespace framelab::gl {

/// Two files of shaders/, linked. They may `#include "name.glsl"`, and get `define` ("A,B 3") as macros.
///
/// A fragment shader may declare a uniform `hoisted`. The vertex shader then reads it, in `hoist()`, and hands it on
/// as a flat input: llvmpipe reloads a fragment uniform for every few pixels, and two dozen floats cost a whole copy.
class Program {
public:
    Program(std::string_view vertex, std::string_view fragment, std::string_view define);

    void use() const;
    // These set a uniform of the program in use.
    void set(const char* name, int value) const;
    void set(const char* name, float value) const;
    void set(const char* name, double value) const { set(name, static_cast<float>(value)); }
    void set(const char* name, glm::ivec2 value) const;
    void set(const char* name, glm::vec2 value) const { set(name, std::span(&value, 1)); }
    void set(const char* name, glm::vec3 value) const { set(name, std::span(&value, 1)); }
    void set(const char* name, glm::vec4 value) const { set(name, std::span(&value, 1)); }
    void set(const char* name, const glm::mat3& value) const;
    void set(const char* name, const glm::mat4& value) const;
    void set(const char* name, std::span<const glm::vec2> values) const;
    void set(const char* name, std::span<const glm::vec3> values) const;
    void set(const char* name, std::span<const glm::vec4> values) const;

private:
    [[nodiscard]] int location(const char* name) const;

    Object object_{ObjectKind::program};
    mutable std::map<std::string, int> locations_;
};

} // namespace framelab::gl
