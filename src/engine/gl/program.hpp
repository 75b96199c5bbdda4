// Shader programs and their uniforms.
#pragma once

#include "engine/gl/object.hpp"

#include <glm/glm.hpp>

#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace framelab::gl {

enum class Dialect { glsl_330, glsl_es_300 };

/// Two files of shaders/. Each may `#include "name.glsl"`, by its path from there.
struct Shaders {
    std::string vertex = "pixels.vert";
    std::string fragment{};
    std::string define{}; ///< macros, such as "FETCHES 6", between commas
};

/// A shader's text with its includes, and where each of its lines came from.
struct ShaderText {
    std::string code;
    std::vector<std::string> origins; ///< "phong.glsl:12"

    ShaderText(std::string_view name, std::string_view define, Dialect dialect);
    /// A driver's log, with files and their lines in place of the lines of `code`.
    [[nodiscard]] std::string located(const std::string& log) const;

private:
    void add_line(std::string_view line, std::string origin);
    void add_file(std::string_view name);
};

/// Compiled and linked shaders. Setting a uniform that they do not declare is an error.
class Program {
public:
    Program(const Shaders& shaders, Dialect dialect);

    void use() const;
    [[nodiscard]] bool declares(std::string_view uniform) const { return locations_.contains(uniform); }
    // These set a uniform of the program in use.
    void set(const char* name, int value) const;
    void set(const char* name, bool value) const { set(name, value ? 1 : 0); }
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
    std::string name_;
    std::map<std::string, int, std::less<>> locations_; ///< -1 for one that the compiler found no use for
};

} // namespace framelab::gl
