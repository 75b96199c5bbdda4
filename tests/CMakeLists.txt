# Three parts, so that they compile side by side: with no OpenGL, with it, and the built program from outside.
function(test_part name)
  list(TRANSFORM ARGN APPEND "/*_test.cpp" OUTPUT_VARIABLE patterns)
  file(GLOB sources CONFIGURE_DEPENDS ${patterns})
  add_library(tests_${name} OBJECT ${sources})
  target_link_libraries(tests_${name} PUBLIC tests_common)
endfunction()

add_library(tests_common INTERFACE)
target_include_directories(tests_common INTERFACE .)
target_link_libraries(tests_common INTERFACE framelab::window third_party::gtest third_party::rapidcheck)
target_compile_definitions(tests_common INTERFACE
  SOURCE_FOLDER="${PROJECT_SOURCE_DIR}" PROGRAM="$<TARGET_FILE:framelab>")
# The code under test is optimised; the tests themselves are quicker to compile without.
target_compile_options(tests_common INTERFACE -O0)

test_part(libraries . engine/* modules/logs modules/code modules/timecode modules/terrain app/window/model fuzz)
test_part(pictures demo app app/window)
test_part(program end_to_end)

add_executable(framelab_tests main.cpp leak_checking.cpp)
target_link_libraries(framelab_tests PRIVATE tests_libraries tests_pictures tests_program)
add_dependencies(framelab_tests framelab minimal)

if(TARGET framelab::game)
  # AddressSanitizer refuses to run after a preloaded library.
  add_executable(tiny_game modules/game/tiny_game.cpp)
  target_link_libraries(tiny_game PRIVATE framelab_options third_party::sdl)
  target_compile_options(tiny_game PRIVATE -fno-sanitize=all)
  target_link_options(tiny_game PRIVATE -fno-sanitize=all)
  target_sources(tests_program PRIVATE modules/game/command_test.cpp modules/game/verdict_test.cpp)
  target_compile_definitions(tests_program PRIVATE TINY_GAME="$<TARGET_FILE:tiny_game>")
  add_dependencies(framelab_tests tiny_game)
endif()

if(CMAKE_CXX_FLAGS MATCHES "sanitize=address")
  target_sources(framelab PRIVATE leak_checking.cpp)
  target_sources(minimal PRIVATE leak_checking.cpp)
endif()
set_source_files_properties(leak_checking.cpp TARGET_DIRECTORY framelab framelab_tests
  PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

include(GoogleTest)
gtest_discover_tests(framelab_tests DISCOVERY_MODE PRE_TEST PROPERTIES TIMEOUT 400)

if(TARGET third_party::peers)
  add_library(irrlicht_build OBJECT modules/terrain/peers/irrlicht_build.cpp)
  target_link_libraries(irrlicht_build PRIVATE framelab_options third_party::peers)
  set_target_properties(irrlicht_build PROPERTIES CXX_STANDARD 17)
  add_executable(octree_peers modules/terrain/peers/octree_peers.cpp)
  target_link_libraries(octree_peers PRIVATE irrlicht_build framelab::terrain third_party::peers)
endif()
