// The OpenGL header of this system.
#pragma once

#include "engine/platform/system.hpp"

#ifdef __EMSCRIPTEN__
#include <GLES3/gl3.h>
#else
#include <epoxy/gl.h>
#endif

namespace framelab {

constexpr bool has_opengl_es = is_in_browser;
/// GL_TIME_ELAPSED, which OpenGL ES lacks.
constexpr GLenum time_elapsed_query = 0x88BF;
/// UNMASKED_RENDERER_WEBGL. A browser gives only its own name as GL_RENDERER.
constexpr GLenum unmasked_renderer = 0x9246;

} // namespace framelab
