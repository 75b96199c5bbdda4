#pragma once

#include <epoxy/gl.h>

namespace framelab {

/// Whether this platform has OpenGL ES 3.0 in place of OpenGL 3.3.
constexpr bool has_opengl_es = false;

} // namespace framelab
