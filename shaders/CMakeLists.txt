# Every shader becomes a string in one generated source file, so the program needs no files beside it.
file(GLOB_RECURSE shaders CONFIGURE_DEPENDS *.vert *.frag *.glsl)
set(embedded "${CMAKE_CURRENT_BINARY_DIR}/embedded_shaders.cpp")
add_custom_command(OUTPUT "${embedded}"
  COMMAND "${CMAKE_COMMAND}" "-DSHADERS=${shaders}" "-DOUTPUT=${embedded}" -P "${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake"
  DEPENDS ${shaders} embed.cmake
  VERBATIM)
framelab_library(shaders SOURCES "${embedded}")
