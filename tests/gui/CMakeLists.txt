find_package(Qt6 6.4 REQUIRED COMPONENTS Test)

file(GLOB sources CONFIGURE_DEPENDS *.cc)
add_executable(sparsel1_gui_tests ${sources} ../fuzz/project.cc)
target_include_directories(sparsel1_gui_tests PRIVATE ..)
target_compile_definitions(sparsel1_gui_tests PRIVATE ${test_definitions})
target_compile_options(sparsel1_gui_tests PRIVATE -O0)
target_link_libraries(sparsel1_gui_tests PRIVATE sparsel1_gui_widgets sparsel1_fuzz_targets GTest::gmock Qt6::Test)
sparsel1_precompile_headers(sparsel1_gui_tests <gmock/gmock.h> <QtWidgets>)
add_dependencies(sparsel1_gui_tests sparsel1 sparsel1-gui sparsel1_tests)
gtest_discover_tests(sparsel1_gui_tests TEST_PREFIX Gui. DISCOVERY_TIMEOUT 60)

add_executable(gui_benchmark EXCLUDE_FROM_ALL ../bench/gui.cc)
target_link_libraries(gui_benchmark PRIVATE sparsel1_gui_widgets)
