# What makes framelab.exe one file: its icon, version, manifest and fonts, and no DLLs but Windows' own.
enable_language(RC)
add_custom_command(OUTPUT framelab.ico
  COMMAND rsvg-convert -w 32 -o icon-32.png "${PROJECT_SOURCE_DIR}/packaging/framelab.svg"
  COMMAND rsvg-convert -w 256 -o icon-256.png "${PROJECT_SOURCE_DIR}/packaging/framelab.svg"
  COMMAND icotool --create -o framelab.ico icon-32.png --raw icon-256.png
  DEPENDS "${PROJECT_SOURCE_DIR}/packaging/framelab.svg")
configure_file("${PROJECT_SOURCE_DIR}/packaging/framelab.rc.in" framelab.rc)
set_source_files_properties("${CMAKE_CURRENT_BINARY_DIR}/framelab.rc" PROPERTIES
  OBJECT_DEPENDS "${CMAKE_CURRENT_BINARY_DIR}/framelab.ico;${PROJECT_SOURCE_DIR}/packaging/framelab.manifest")
target_sources(framelab PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/framelab.rc")
# The stack is as large as on Linux.
target_link_options(framelab PRIVATE -static -s LINKER:--stack,8388608)
