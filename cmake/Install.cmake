include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

install(TARGETS xtr)
install(FILES man/xtr.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES man/xtr.5 DESTINATION ${CMAKE_INSTALL_MANDIR}/man5)

# The README's links follow the header and the manual to where they are installed.
file(RELATIVE_PATH doc_to_include ${CMAKE_INSTALL_FULL_DOCDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
file(RELATIVE_PATH doc_to_man ${CMAKE_INSTALL_FULL_DOCDIR} ${CMAKE_INSTALL_FULL_MANDIR})
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS README.md)
file(READ README.md readme)
string(REGEX REPLACE "\\]\\([a-z/]*/xtr\\.hpp" "](${doc_to_include}/xtr.hpp" readme "${readme}")
string(REGEX REPLACE "man/xtr\\.([15])" "${doc_to_man}/man\\1/xtr.\\1" readme "${readme}")
file(WRITE ${PROJECT_BINARY_DIR}/installed/README.md "${readme}")
install(FILES ${PROJECT_BINARY_DIR}/installed/README.md CHANGELOG.md TYPE DOC)
install(DIRECTORY docs examples TYPE DOC USE_SOURCE_PERMISSIONS)

# The program writes its own completions, so they are made only where it can run.
if(NOT CMAKE_CROSSCOMPILING)
  add_custom_command(TARGET xtr POST_BUILD
    COMMAND xtr completions bash -o xtr.bash
    COMMAND xtr completions zsh -o _xtr
    BYPRODUCTS xtr.bash _xtr)
  install(FILES ${PROJECT_BINARY_DIR}/xtr.bash RENAME xtr
    DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
  # Debian's zsh looks in site-functions only below /usr/local.
  install(FILES ${PROJECT_BINARY_DIR}/_xtr DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/site-functions)
  install(FILES ${PROJECT_BINARY_DIR}/_xtr
    DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/vendor-completions)
endif()

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/xtr)
install(TARGETS libxtr EXPORT xtr-targets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(FILES lib/facade/xtr.hpp TYPE INCLUDE)
install(EXPORT xtr-targets NAMESPACE xtr:: DESTINATION ${package_dir})
write_basic_package_version_file(xtr-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/xtr-config.cmake ${PROJECT_BINARY_DIR}/xtr-config-version.cmake
  DESTINATION ${package_dir})

# Relative to its own place, so that the tarball can be unpacked anywhere.
file(RELATIVE_PATH pc_to_include
  ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cmake/xtr.pc.in xtr.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/xtr.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_CONTACT "The xtr maintainers")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION utils)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "jq, libssl-dev")
include(CPack)
