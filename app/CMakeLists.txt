# These two get the list of scenes from their views, privately, so that they cannot include what draws.
framelab_library(words SOURCES words/arguments.cpp words/run_words.cpp words/markdown.cpp words/lecture.cpp
  USES framelab::simulations)
target_link_libraries(framelab_words PRIVATE $<LINK_ONLY:framelab::views> third_party::cli11 third_party::md4c third_party::utf8)
target_include_directories(framelab_words PUBLIC .)
# CLI11 is large, and only this file needs it.
set_source_files_properties(words/arguments.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

file(GLOB model CONFIGURE_DEPENDS window/model/*.cpp)
framelab_library(window_model SOURCES ${model} USES framelab::words)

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
framelab_library(desktop SOURCES ${desktop} USES framelab::window framelab::platform_sdl)

add_executable(minimal minimal.cpp)
target_link_libraries(minimal PRIVATE framelab::gl third_party::sdl third_party::imgui)

file(GLOB commands CONFIGURE_DEPENDS *.cpp commands/*.cpp bench/*.cpp)
list(FILTER commands EXCLUDE REGEX "/minimal\\.cpp$")
if(TARGET framelab::game)
  list(FILTER commands EXCLUDE REGEX "/without_game\\.cpp$")
else()
  list(FILTER commands EXCLUDE REGEX "/game\\.cpp$")
endif()
add_executable(framelab ${commands})
target_link_libraries(framelab PRIVATE framelab::desktop $<TARGET_NAME_IF_EXISTS:framelab::game>)
target_compile_definitions(framelab PRIVATE FRAMELAB_VERSION="${PROJECT_VERSION}")
set_target_properties(framelab minimal PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
if(WIN32)
  set_target_properties(minimal PROPERTIES EXCLUDE_FROM_ALL ON)
  include(../cmake/windows.cmake)
endif()
