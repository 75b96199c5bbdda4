# The model gets the list of scenes from their views, privately, so that it cannot include what draws.
file(GLOB model CONFIGURE_DEPENDS window/model/*.cpp)
framelab_library(window_model SOURCES ${model} USES framelab::simulations)
target_link_libraries(framelab_window_model PRIVATE $<LINK_ONLY:framelab::views>)
target_include_directories(framelab_window_model PUBLIC .)

file(GLOB reports CONFIGURE_DEPENDS reports/*.cpp)
framelab_library(reports SOURCES ${reports} USES framelab::view)
target_include_directories(framelab_reports PUBLIC .)

file(GLOB_RECURSE window CONFIGURE_DEPENDS window/*.cpp)
list(REMOVE_ITEM window ${model})
framelab_library(window SOURCES ${window} USES framelab::window_model framelab::views framelab::reports)

if(EMSCRIPTEN)
  add_subdirectory(web)
  return()
endif()

file(GLOB desktop CONFIGURE_DEPENDS desktop/*.cpp)
framelab_library(desktop SOURCES ${desktop} USES framelab::window third_party::sdl)

# Xlib's macros would spoil the other files.
set_source_files_properties(desktop/x11.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

add_executable(minimal minimal.cpp)
target_link_libraries(minimal PRIVATE framelab::gl third_party::sdl third_party::imgui)

file(GLOB commands CONFIGURE_DEPENDS *.cpp commands/*.cpp bench/*.cpp)
list(FILTER commands EXCLUDE REGEX "/minimal\\.cpp$")
add_executable(framelab ${commands})
target_link_libraries(framelab PRIVATE framelab::desktop third_party::cli11)
target_compile_definitions(framelab PRIVATE FRAMELAB_VERSION="${PROJECT_VERSION}")
set_target_properties(framelab minimal PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
# CLI11 is large, and only this file needs it.
set_source_files_properties(arguments.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
