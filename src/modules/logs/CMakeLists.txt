framelab_library(logs FOLDERS . formats reading reports window USES framelab::engine)
if(NOT EMSCRIPTEN)
  framelab_library(logs FOLDERS commands)
endif()
