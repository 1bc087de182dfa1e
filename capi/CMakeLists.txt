include(CMakePackageConfigHelpers)

# The bindings link these objects into libraries of their own.
file(GLOB sources CONFIGURE_DEPENDS src/*.cc)
add_library(sparsel1_capi STATIC ${sources})
target_include_directories(sparsel1_capi PUBLIC include)
target_compile_definitions(sparsel1_capi PRIVATE SPARSEL1_VERSION="${PROJECT_VERSION}")
target_link_libraries(sparsel1_capi PRIVATE sparsel1::core)
sparsel1_precompile_headers(sparsel1_capi)
# abidiff sees types only in debugging information.
target_compile_options(sparsel1_capi PRIVATE $<$<BOOL:${SPARSEL1_TESTS}>:-g>)

add_library(sparsel1_shared SHARED)
add_library(sparsel1::sparsel1 ALIAS sparsel1_shared)
target_sources(sparsel1_shared PRIVATE $<TARGET_OBJECTS:sparsel1_capi>
  PUBLIC FILE_SET HEADERS BASE_DIRS include FILES include/sparsel1.h)
target_link_libraries(sparsel1_shared PRIVATE sparsel1::core)
set_target_properties(sparsel1_shared PROPERTIES
  OUTPUT_NAME sparsel1 EXPORT_NAME sparsel1 VERSION ${PROJECT_VERSION} SOVERSION 0)
sparsel1_export_only(sparsel1_shared ${CMAKE_CURRENT_SOURCE_DIR}/sparsel1.map)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/sparsel1)
install(TARGETS sparsel1_shared EXPORT sparsel1 FILE_SET HEADERS
  INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(EXPORT sparsel1 NAMESPACE sparsel1:: FILE sparsel1-config.cmake DESTINATION ${package_dir})
write_basic_package_version_file(sparsel1-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/sparsel1-config-version.cmake DESTINATION ${package_dir})

# Paths are relative to the file, so that `cmake --install --prefix` may name any place.
file(RELATIVE_PATH includedir_from_pkgconfig
  ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(sparsel1.pc.in sparsel1.pc @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/sparsel1.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
