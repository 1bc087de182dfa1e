# What is installed beside the programs and the library, and CPack's .deb and tarball.
set(root ${PROJECT_SOURCE_DIR})
install(FILES ${root}/README.md ${root}/CHANGELOG.md ${root}/LICENSE ${root}/NOTICE TYPE DOC)
install(DIRECTORY ${root}/docs ${root}/samples TYPE DOC USE_SOURCE_PERMISSIONS)
if(SPARSEL1_GUI)
  install(FILES sparsel1-gui.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
  install(FILES sparsel1.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
  install(FILES sparsel1.xml DESTINATION ${CMAKE_INSTALL_DATADIR}/mime/packages)
  # Qt loads these at run time, so dpkg-shlibdeps does not see them.
  set(CPACK_DEBIAN_PACKAGE_DEPENDS "qt6-qpa-plugins, fonts-dejavu-core")
endif()

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_CONTACT "The sparsel1 authors <maintainers@sparsel1.invalid>")
string(TOLOWER sparsel1-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}
  CPACK_PACKAGE_FILE_NAME)
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "Trains L1 and elastic-net linear models on data with millions of features.
It has the command sparsel1, the desktop application and the C library.")
include(CPack)
