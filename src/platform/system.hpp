#pragma once

namespace framelab {

/// A page has one thread, no other programs, and OpenGL ES 3.0 in place of OpenGL 3.3.
#ifdef __EMSCRIPTEN__
constexpr bool is_in_browser = true;
#else
constexpr bool is_in_browser = false;
#endif

} // namespace framelab
