add_executable(index main.cpp page_host.cpp)
target_link_libraries(index PRIVATE framelab::window)
set(page "${CMAKE_CURRENT_SOURCE_DIR}")
set_target_properties(index PROPERTIES SUFFIX .html RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}"
  LINK_DEPENDS "${page}/page.js;${page}/storage.js;${page}/shell.html")
target_link_options(index PRIVATE
  -lembind -Wno-version-check -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2 -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=2MB
  -sSINGLE_FILE -sENVIRONMENT=web -sFORCE_FILESYSTEM -sDYNAMIC_EXECUTION=0
  "--shell-file=${page}/shell.html" "--pre-js=${page}/page.js" "--pre-js=${page}/storage.js"
  "--embed-file=${FRAMELAB_FONTS}@/fonts")
