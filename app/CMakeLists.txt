file(GLOB_RECURSE window CONFIGURE_DEPENDS window/*.cpp)
framelab_library(window SOURCES ${window} USES framelab::views)
target_include_directories(framelab_window PUBLIC .)

if(EMSCRIPTEN)
  add_subdirectory(web)
  return()
endif()

file(GLOB desktop CONFIGURE_DEPENDS desktop/*.cpp)
framelab_library(desktop SOURCES ${desktop} USES framelab::window third_party::sdl)

file(GLOB commands CONFIGURE_DEPENDS *.cpp commands/*.cpp reports/*.cpp bench/*.cpp)
add_executable(framelab ${commands})
target_link_libraries(framelab PRIVATE framelab::desktop third_party::cli11)
target_compile_definitions(framelab PRIVATE FRAMELAB_VERSION="${PROJECT_VERSION}")
set_target_properties(framelab PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
# CLI11 is large, and only this file needs it.
set_source_files_properties(arguments.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
