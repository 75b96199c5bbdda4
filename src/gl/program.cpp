#include "gl/program.hpp"

#include "core/error.hpp"
#include "core/text.hpp"
#include "gl/shader_source.hpp"

#include <epoxy/gl.h>

#include <array>

namespace framelab::gl {
namespace {

std::string with_includes(std::string_view name) {
    if (shader_source(name).empty()) {
        fail("there is no shader {}", name);
    }
    std::string code;
    for (const std::string& line : split(shader_source(name), '\n')) {
        code += line.starts_with("#include") ? with_includes(split(line, '"').at(1)) : line + '\n';
    }
    return code;
}

/// What a vertex shader needs to hand on each `hoisted TYPE NAME;` of a fragment shader.
std::string hoisting_for(const std::string& fragment) {
    std::string declarations;
    std::string assignments;
    for (const std::string& line : split(fragment, '\n')) {
        if (line.starts_with("hoisted ")) {
            const std::vector<std::string> words = split(line.substr(0, line.find(';')), ' ');
            declarations += fmt::format("uniform {0} hoisted_{1};\nflat out {0} {1};\n", words.at(1), words.at(2));
            assignments += fmt::format("{0} = hoisted_{0};\n", split(words.at(2), '[').front());
        }
    }
    return fmt::format("{}void hoist() {{\n{}}}\n", declarations, assignments);
}

void attach_shader(GLuint program, GLenum stage, std::string_view name, std::string_view define,
                   const std::string& body) {
    std::string macros;
    for (const std::string& macro : split(define, ',')) {
        macros += macro.empty() ? "" : fmt::format("#define {}\n", macro);
    }
    const std::string code = "#version 330 core\n" + macros + body;
    const char* text = code.c_str();
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &text, nullptr);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader); // It lives as long as the program.
    GLint compiled = 0;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (compiled == 0) {
        std::array<char, 2048> log{};
        glGetShaderInfoLog(shader, log.size(), nullptr, log.data());
        fail("the graphics driver cannot compile {}: {}", name, log.data());
    }
}

} // namespace

Program::Program(std::string_view vertex, std::string_view fragment, std::string_view define) {
    const std::string fragment_code = with_includes(fragment);
    attach_shader(object_.name(), GL_VERTEX_SHADER, vertex, define,
                  hoisting_for(fragment_code) + with_includes(vertex));
    attach_shader(object_.name(), GL_FRAGMENT_SHADER, fragment, define, "#define hoisted flat in\n" + fragment_code);
    glLinkProgram(object_.name());
    GLint linked = 0;
    glGetProgramiv(object_.name(), GL_LINK_STATUS, &linked);
    if (linked == 0) {
        std::array<char, 2048> log{};
        glGetProgramInfoLog(object_.name(), log.size(), nullptr, log.data());
        fail("the graphics driver cannot link {} with {}: {}", vertex, fragment, log.data());
    }
}

void Program::use() const {
    glUseProgram(object_.name());
}

int Program::location(const char* name) const {
    const auto [entry, is_new] = locations_.try_emplace(name, -1);
    if (is_new) {
        entry->second = std::max(glGetUniformLocation(object_.name(), name),
                                 glGetUniformLocation(object_.name(), fmt::format("hoisted_{}", name).c_str()));
    }
    return entry->second;
}

void Program::set(const char* name, int value) const {
    glUniform1i(location(name), value);
}

void Program::set(const char* name, float value) const {
    glUniform1f(location(name), value);
}

void Program::set(const char* name, glm::ivec2 value) const {
    glUniform2i(location(name), value.x, value.y);
}

void Program::set(const char* name, const glm::mat3& value) const {
    glUniformMatrix3fv(location(name), 1, GL_FALSE, &value[0].x);
}

void Program::set(const char* name, const glm::mat4& value) const {
    glUniformMatrix4fv(location(name), 1, GL_FALSE, &value[0].x);
}

void Program::set(const char* name, std::span<const glm::vec2> values) const {
    glUniform2fv(location(name), static_cast<GLsizei>(values.size()), &values.front().x);
}

void Program::set(const char* name, std::span<const glm::vec3> values) const {
    glUniform3fv(location(name), static_cast<GLsizei>(values.size()), &values.front().x);
}

void Program::set(const char* name, std::span<const glm::vec4> values) const {
    glUniform4fv(location(name), static_cast<GLsizei>(values.size()), &values.front().x);
}

} // namespace framelab::gl
