#include "engine/gl/program.hpp"

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "engine/gl/shader_source.hpp"
#include "engine/platform/opengl.hpp"

#include <algorithm>
#include <array>

namespace framelab::gl {
namespace {

constexpr std::string_view es_precisions =
    "precision highp float; precision highp int; precision highp sampler2D; precision highp isampler2D;";

void attach_shader(GLuint program, GLenum stage, std::string_view name, const ShaderText& text) {
    const char* code = text.code.c_str();
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &code, nullptr);
    glCompileShader(shader);
    glAttachShader(program, shader);
    GLint compiled = 0;
    std::array<char, 2048> log{};
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    glGetShaderInfoLog(shader, log.size(), nullptr, log.data());
    glDeleteShader(shader); // It lives as long as the program, but WebGL forgets its name.
    if (compiled == 0) {
        fail("the graphics driver cannot compile {}: {}", name, text.located(log.data()));
    }
}

} // namespace

ShaderText::ShaderText(std::string_view name, std::string_view define, Dialect dialect) {
    add_line(dialect == Dialect::glsl_330 ? "#version 330 core" : "#version 300 es", "the preamble");
    add_line(dialect == Dialect::glsl_330 ? "" : es_precisions, "the preamble");
    for (const std::string& macro : split(define, ',')) {
        add_line(macro.empty() ? "" : "#define " + macro, "the preamble");
    }
    add_file(name);
}

void ShaderText::add_line(std::string_view line, std::string origin) {
    code.append(line) += '\n';
    origins.push_back(std::move(origin));
}

void ShaderText::add_file(std::string_view name) {
    if (shader_source(name).empty()) {
        fail("there is no shader {}", name);
    }
    for (int number = 1; const std::string& line : split(shader_source(name), '\n')) {
        const std::string origin = fmt::format("{}:{}", name, number++);
        if (line.starts_with("#include")) {
            with_context(origin, [&] { add_file(split(line, '"').at(1)); });
        } else {
            add_line(line, origin);
        }
    }
}

std::string ShaderText::located(const std::string& log) const {
    // Drivers write line 12 as "0:12" or as "0(12)", at or near the start of a message.
    std::vector<std::string> messages = split(trim(log), '\n');
    for (std::string& message : messages) {
        const std::size_t start = std::min(message.find("0:"), message.find("0("));
        const std::size_t end = start == std::string::npos ? start : message.find_first_not_of("0123456789", start + 2);
        const double line =
            end == std::string::npos ? 0 : parse_number(message.substr(start + 2, end - start - 2)).value_or(0);
        if (line >= 1 && line <= static_cast<double>(origins.size())) {
            message.replace(start, end - start + (message[end] == ')' ? 1 : 0),
                            origins[static_cast<std::size_t>(line) - 1]);
        }
    }
    return join(messages, "\n");
}

Program::Program(const Shaders& shaders, Dialect dialect) : name_(shaders.fragment) {
    const ShaderText vertex(shaders.vertex, shaders.define, dialect);
    const ShaderText fragment(shaders.fragment, shaders.define, dialect);
    attach_shader(object_.name(), GL_VERTEX_SHADER, shaders.vertex, vertex);
    attach_shader(object_.name(), GL_FRAGMENT_SHADER, shaders.fragment, fragment);
    glLinkProgram(object_.name());
    GLint linked = 0;
    glGetProgramiv(object_.name(), GL_LINK_STATUS, &linked);
    if (linked == 0) {
        std::array<char, 2048> log{};
        glGetProgramInfoLog(object_.name(), log.size(), nullptr, log.data());
        fail("the graphics driver cannot link {} with {}: {}", shaders.vertex, shaders.fragment, log.data());
    }
    // From the text, because OpenGL cannot tell a misspelt uniform from one that it optimised away.
    for (const std::string& line : split(vertex.code + fragment.code, '\n')) {
        if (line.starts_with("uniform ")) {
            const std::string uniform = split(line.substr(0, line.find_first_of("[;")), ' ').back();
            locations_[uniform] = glGetUniformLocation(object_.name(), uniform.c_str());
        }
    }
}

void Program::use() const {
    glUseProgram(object_.name());
}

int Program::location(const char* name) const {
    const auto found = locations_.find(name);
    if (found == locations_.end()) {
        fail("{} has no uniform {}", name_, name);
    }
    return found->second;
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
