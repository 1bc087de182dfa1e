find_package(GTest REQUIRED CONFIG)
find_library(LIBLINEAR_LIBRARY linear REQUIRED)
include(GoogleTest)

# A locale with a decimal comma, compiled here so that the machine needs none installed.
set(locale_dir ${CMAKE_CURRENT_BINARY_DIR}/locales)
add_custom_command(OUTPUT ${locale_dir}/de_DE.UTF-8/LC_NUMERIC
  COMMAND ${CMAKE_COMMAND} -E make_directory ${locale_dir}
  COMMAND localedef -i de_DE -f UTF-8 ${locale_dir}/de_DE.UTF-8)

set(test_definitions
  SPARSEL1_BIN_DIR="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}"
  SPARSEL1_LOCALE_DIR="${locale_dir}"
  SPARSEL1_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
add_subdirectory(fuzz)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cc)
list(FILTER sources EXCLUDE REGEX "/tests/(bench|fuzz|gui|packaging)/")
if(NOT SPARSEL1_CLI)
  list(FILTER sources EXCLUDE REGEX "/tests/cli/")
endif()
add_executable(sparsel1_tests ${sources} fuzz/replay_test.cc ${locale_dir}/de_DE.UTF-8/LC_NUMERIC)
target_include_directories(sparsel1_tests PRIVATE .)
target_compile_definitions(sparsel1_tests PRIVATE ${test_definitions})
# The library does the work, and optimising test macros only takes time.
target_compile_options(sparsel1_tests PRIVATE -O0)
target_link_libraries(sparsel1_tests PRIVATE
  sparsel1::core sparsel1::sparsel1 sparsel1_internals sparsel1_fuzz_targets
  GTest::gmock_main ${LIBLINEAR_LIBRARY})
sparsel1_precompile_headers(sparsel1_tests <gmock/gmock.h> <Eigen/Core> <nlohmann/json.hpp>)
if(SPARSEL1_CLI)
  add_dependencies(sparsel1_tests sparsel1)
endif()
gtest_discover_tests(sparsel1_tests NO_PRETTY_VALUES DISCOVERY_TIMEOUT 60)

add_executable(c_api_benchmark EXCLUDE_FROM_ALL bench/c_api.cc)
target_link_libraries(c_api_benchmark PRIVATE sparsel1::sparsel1)
add_executable(generate_rows EXCLUDE_FROM_ALL bench/generate_rows.cc)
add_executable(kernel_benchmark EXCLUDE_FROM_ALL bench/kernel.cc)
target_link_libraries(kernel_benchmark PRIVATE sparsel1::core sparsel1_internals)

if(SPARSEL1_GUI AND SPARSEL1_CLI)
  add_subdirectory(gui)
endif()
