# A unity build compiles each library as one file. They are few, since each parses the same large headers again.
# tests/include_graph_test.cpp keeps the folders apart.

# All that app/minimal.cpp uses.
framelab_library(gl FOLDERS gl SOURCES core/error.cpp core/text.cpp
  USES framelab::shaders third_party::fmt third_party::fast_float third_party::opengl third_party::glm)
if(FRAMELAB_MINIMAL)
  return()
endif()

framelab_library(base FOLDERS platform timing settings image render SOURCES core/packing.cpp
  USES framelab::gl third_party::json third_party::zlib third_party::xxhash third_party::threads third_party::stb
    third_party::png third_party::jpeg third_party::exif third_party::imgui)
optimise_pixel_loops(framelab_base)
framelab_library(engine FOLDERS run session view ui cli SOURCES core/json.cpp
  USES framelab::base framelab::lessons third_party::cli11 third_party::md4c third_party::md4c_html third_party::utf8)
target_precompile_headers(framelab_engine PRIVATE <algorithm> <chrono> <deque> <filesystem> <functional> <future> <map> <set>
  <fmt/format.h> <glm/glm.hpp> <nlohmann/json.hpp>)
# CLI11 is large, only this file needs it, and its speed does not matter.
set_source_files_properties(cli/arguments.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON COMPILE_OPTIONS $<IF:$<BOOL:${EMSCRIPTEN}>,-Os,-O0>)

if(EMSCRIPTEN)
  framelab_library(base FOLDERS platform/posix platform/web)
elseif(WIN32)
  framelab_library(windows FOLDERS platform/windows desktop/windows USES framelab::base third_party::sdl)
  # The macros of windows.h would spoil the other files.
  set_target_properties(framelab_windows PROPERTIES UNITY_BUILD OFF DISABLE_PRECOMPILE_HEADERS ON)
  target_link_options(framelab_windows INTERFACE LINKER:--wrap=mbrtowc LINKER:--undefined=__wrap_mbrtowc)
  framelab_library(base USES framelab::windows)
  framelab_library(engine FOLDERS desktop)
else()
  framelab_library(base FOLDERS platform/posix platform/fontconfig USES third_party::fontconfig)
  framelab_library(engine FOLDERS desktop desktop/posix USES third_party::sdl)
endif()
