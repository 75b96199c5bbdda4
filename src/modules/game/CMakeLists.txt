if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  pkg_check_modules(pc_x11 IMPORTED_TARGET GLOBAL x11>=1.7 xext xtst xau)
endif()
if(NOT pc_x11_FOUND)
  set(needs "Linux with libXtst and libXau")
  return()
endif()
framelab_library(game FOLDERS . USES framelab::engine PkgConfig::pc_x11)
optimise_pixel_loops(framelab_game)

# It is loaded into other people's programs, so it needs no C++ library, and brings no sanitizer.
file(GLOB sources CONFIGURE_DEPENDS preload/*.cpp)
add_library(framelab_preload MODULE ${sources})
target_link_libraries(framelab_preload PRIVATE framelab_options)
# Its dlsym must end in a tail call, in every kind of build.
target_compile_options(framelab_preload PRIVATE -O2 -fno-sanitize=all -fno-exceptions -fvisibility=hidden -U_FORTIFY_SOURCE)
# Its copy of the C++ library is hidden from the game, and has a function that is also hooked.
target_link_options(framelab_preload PRIVATE -fno-sanitize=all -static-libstdc++ -static-libgcc
  LINKER:--exclude-libs,ALL LINKER:--allow-multiple-definition
  "LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/preload/exports.map")
set_target_properties(framelab_preload PROPERTIES LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
add_dependencies(framelab_game framelab_preload)
install(TARGETS framelab_preload LIBRARY DESTINATION lib/framelab)
