#pragma once

namespace framelab {

/// A page has one thread, no other programs, and OpenGL ES 3.0 in place of OpenGL 3.3.
#ifdef __EMSCRIPTEN__
constexpr bool is_in_browser = true;
#else
constexpr bool is_in_browser = false;
#endif

/// Whether a sleep may end as much as a millisecond late, even on an idle machine.
#ifdef _WIN32
constexpr bool has_coarse_sleeps = true;
#else
constexpr bool has_coarse_sleeps = false;
#endif

} // namespace framelab
