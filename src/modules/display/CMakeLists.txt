framelab_library(display FOLDERS . USES framelab::engine)
if(NOT EMSCRIPTEN)
  framelab_library(display FOLDERS commands)
endif()
