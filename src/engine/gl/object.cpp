#include "engine/gl/object.hpp"

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "engine/platform/opengl.hpp"

#include <algorithm>
#include <array>
#include <cstring>

namespace framelab::gl {
namespace {

int object_count = 0;

} // namespace

Object::Object(ObjectKind kind) : kind_(kind) {
    object_count += kind == ObjectKind::program ? 0 : 1;
    switch (kind) {
    case ObjectKind::texture:
        glGenTextures(1, &name_);
        break;
    case ObjectKind::renderbuffer:
        glGenRenderbuffers(1, &name_);
        break;
    case ObjectKind::framebuffer:
        glGenFramebuffers(1, &name_);
        break;
    case ObjectKind::buffer:
        glGenBuffers(1, &name_);
        break;
    case ObjectKind::vertex_array:
        glGenVertexArrays(1, &name_);
        break;
    case ObjectKind::query:
        glGenQueries(1, &name_);
        break;
    case ObjectKind::program:
        name_ = glCreateProgram();
        break;
    }
}

Object::~Object() {
    if (name_ == 0) {
        return;
    }
    object_count -= kind_ == ObjectKind::program ? 0 : 1;
    switch (kind_) {
    case ObjectKind::texture:
        glDeleteTextures(1, &name_);
        break;
    case ObjectKind::renderbuffer:
        glDeleteRenderbuffers(1, &name_);
        break;
    case ObjectKind::framebuffer:
        glDeleteFramebuffers(1, &name_);
        break;
    case ObjectKind::buffer:
        glDeleteBuffers(1, &name_);
        break;
    case ObjectKind::vertex_array:
        glDeleteVertexArrays(1, &name_);
        break;
    case ObjectKind::query:
        glDeleteQueries(1, &name_);
        break;
    case ObjectKind::program:
        if (name_ != 0) {
            glUseProgram(0); // or ImGui would save the name of a deleted program, and fail to restore it
        }
        glDeleteProgram(name_);
        break;
    }
}

int live_objects() {
    return object_count;
}

void check_errors(std::string_view doing) {
    const GLenum error = glGetError();
    if (error == GL_OUT_OF_MEMORY) {
        fail("the graphics driver ran out of memory while {}; try a smaller --size", doing);
    }
    if (error != GL_NO_ERROR) {
        fail("OpenGL error {:#06x} while {}", error, doing);
    }
}

void flush() {
    glFlush();
}

void finish() {
    glFinish();
}

std::string renderer_name() {
    const auto* extensions = is_in_browser ? reinterpret_cast<const char*>(glGetString(GL_EXTENSIONS)) : "";
    const bool can_unmask = extensions != nullptr && std::strstr(extensions, "WEBGL_debug_renderer_info") != nullptr;
    const GLubyte* name = glGetString(can_unmask ? unmasked_renderer : GL_RENDERER);
    return name == nullptr ? "unknown" : reinterpret_cast<const char*>(name);
}

bool is_software_renderer() {
    const std::string name = lower(renderer_name());
    const std::array marks{"llvmpipe", "softpipe", "swrast", "swiftshader", "software", "basic render"};
    return std::any_of(marks.begin(), marks.end(),
                       [&](const char* mark) { return name.find(mark) != std::string::npos; });
}

} // namespace framelab::gl
