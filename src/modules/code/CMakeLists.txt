list(APPEND CMAKE_PREFIX_PATH "${brew_prefix}/opt/lua@5.4")
find_with_pkg_config(lua lua5.4 lua-5.4 lua54 lua)
# Other versions differ in their C interface, and in what a lesson's code means.
if(pc_lua_VERSION AND NOT pc_lua_VERSION MATCHES "^5\\.4")
  message(FATAL_ERROR "framelab needs Lua 5.4, and found ${pc_lua_VERSION}. Install 5.4 beside it")
endif()

framelab_library(code FOLDERS . script ships editor USES framelab::engine third_party::lua)
if(NOT EMSCRIPTEN)
  framelab_library(code FOLDERS commands)
endif()
