include(GNUInstallDirs)

set(manual_page "${PROJECT_BINARY_DIR}/framelab.1")
install(TARGETS framelab RUNTIME DESTINATION "${CMAKE_INSTALL_BINDIR}")
# The program writes its own manual page, from the settings table.
install(CODE "execute_process(COMMAND \"$<TARGET_FILE:framelab>\" manual --format man
  OUTPUT_FILE \"${manual_page}\" COMMAND_ERROR_IS_FATAL ANY)")
install(FILES "${manual_page}" DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")
install(FILES packaging/framelab.desktop DESTINATION "${CMAKE_INSTALL_DATADIR}/applications")
install(FILES packaging/framelab.svg DESTINATION "${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps")
install(FILES LICENSE DESTINATION "${CMAKE_INSTALL_DOCDIR}" RENAME copyright)

set(CPACK_PACKAGE_CONTACT "The framelab authors")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "Six scenes on delta time, depth of field, vsync, octrees and timecode, and a diagnosis of frame logs.")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# OpenGL is loaded at run time, so the scan of linked libraries does not see it.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libgl1, libegl1")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "fonts-inter, libgl1-mesa-dri, xvfb")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS ffmpeg)
include(CPack)
